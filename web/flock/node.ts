/** Node's process, or undefined in a browser. Its modules are fetched through this, out of bundlers' sight. */
export const node: NodeJS.Process | undefined =
  typeof process === 'object' &&
  'getBuiltinModule' in process &&
  !('type' in process && process.type === 'renderer')
    ? process
    : undefined;
