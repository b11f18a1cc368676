import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { root } from '../../scripts/shell.js';

export const COMMAND = join(root, 'build', 'native', 'flockwork');

/** On this machine only, whatever its cores. */
const MPIRUN = [
  ...['mpirun', '--allow-run-as-root', '--oversubscribe', '--bind-to', 'none'],
  ...['--mca', 'pml', 'ob1', '--mca', 'btl', 'self,vader', '--mca', 'oob_tcp_if_include', 'lo'],
];

export const onRanks = (ranks) => [...MPIRUN, '-n', String(ranks)];

export const settings = (keys) =>
  Object.entries(keys).flatMap(([key, value]) => [
    '--set',
    `${key}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
  ]);

/** One line of ours, and a failing status. mpirun adds its own words. */
export function assertFailure({ status, stdout, stderr }, message) {
  const ours = stderr.split('\n').filter((line) => line.startsWith('flockwork: '));
  assert.equal(ours.length, 1, stderr);
  assert.match(ours[0], message);
  assert.ok(status !== 0 && stdout === '');
}

/** A scratch folder to run the command in. */
export class Folder {
  path = mkdtempSync(join(tmpdir(), 'flockwork-'));

  constructor(t) {
    t.after(() => rmSync(this.path, { recursive: true, force: true }));
  }

  file(name) {
    return join(this.path, name);
  }

  read(name) {
    return readFileSync(this.file(name));
  }

  write(name, content) {
    writeFileSync(this.file(name), content);
  }

  /** The rows of a CSV file that has no quotes, with its numbers as numbers. */
  rows(name) {
    const lines = String(this.read(name)).trim().split('\n');
    const [names, ...rows] = lines.map((line) => line.split(','));
    const valueOf = (cell) => (Number.isNaN(Number(cell)) ? cell : Number(cell));
    return rows.map((row) => Object.fromEntries(names.map((key, at) => [key, valueOf(row[at])])));
  }

  /** Every file's bytes, by name. */
  contents() {
    return Object.fromEntries(readdirSync(this.path).map((name) => [name, this.read(name)]));
  }

  async untilExists(name, bytes = 1) {
    while (!readdirSync(this.path).includes(name) || this.read(name).length < bytes)
      await sleep(20);
  }

  /** `launcher` goes before the command. The child's `ended` gives its status and what it printed. */
  start(args, launcher = [], command = COMMAND) {
    const [program, ...rest] = [...launcher, command, ...args].map(String);
    const child = spawn(program, rest, { cwd: this.path, stdio: ['ignore', 'pipe', 'pipe'] });
    const printed = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'])
      child[stream].on('data', (text) => (printed[stream] += text));
    child.ended = new Promise((resolve, reject) =>
      child.on('error', reject).on('close', (status) => resolve({ status, ...printed })),
    );
    return child;
  }

  /** `flockwork run`, which must succeed. Returns its summary. */
  run(args, launcher, command) {
    return this.succeed(['run', ...args], launcher, command);
  }

  /** The same, for any subcommand. */
  async succeed(args, launcher, command) {
    const { status, stdout, stderr } = await this.start(args, launcher, command).ended;
    if (status !== 0) throw new Error(`exit ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }
}
