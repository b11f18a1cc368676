// The control panel, made from the parameter table.
import GUI, { type Controller } from 'lil-gui';
// By path, because the package does not export its stylesheet.
import guiCss from '../../node_modules/lil-gui/dist/lil-gui.css?raw';
import { messageOf } from '../flock/flock-error.js';
import { parameters, type Parameter } from '../flock/generated/schema.js';
import type { Scene, SceneKeys } from '../flock/scene.js';
import type { Flock } from '../flock/types.js';
import { LOOK_CHOICES, readLook } from '../three/look.js';
import { attributeName } from './attributes.js';
import css from './panel.css?raw';
import { adoptStyles } from './styles.js';

const OPEN_GROUPS = ['Flock', 'Rules'];

const labelOf = (key: string): string => attributeName(key).replaceAll('-', ' ');

/** A round number near a five-hundredth of the slider. */
function stepOf({ type, slider: [min, max] }: Parameter): number {
  return type === 'integer' ? 1 : 10 ** Math.round(Math.log10((max - min) / 500));
}

/** Keeps minSpeed at or below maxSpeed by moving the one that was not touched. */
function withSpeedsInOrder(changes: SceneKeys, scene: Scene): SceneKeys {
  const { minSpeed = scene.minSpeed, maxSpeed = scene.maxSpeed } = changes;
  if (minSpeed <= maxSpeed) return changes;
  return 'maxSpeed' in changes
    ? { ...changes, minSpeed: maxSpeed }
    : { ...changes, maxSpeed: minSpeed };
}

export class Panel {
  readonly element = document.createElement('div');
  private readonly gui: GUI;
  private readonly problem = document.createElement('p');
  /** Changes made since the last that was sent. A drag makes more than a busy flock can take. */
  private unsent: SceneKeys | undefined;
  private sending = false;
  private shown: Scene | undefined;

  constructor(
    private readonly flock: Flock,
    { collapsed }: { collapsed: boolean },
  ) {
    const root = this.element.attachShadow({ mode: 'open' });
    adoptStyles(root, guiCss.replace(/@font-face\s*{[^}]*}/, '') + css);
    const container = root.appendChild(document.createElement('div'));
    this.gui = new GUI({ container, injectStyles: false, title: 'Controls' }).open(!collapsed);
    this.problem.setAttribute('role', 'alert');
    container.append(this.problem);

    for (const group of new Set(parameters.map((row) => row.group))) {
      const folder = this.gui.addFolder(group).open(OPEN_GROUPS.includes(group));
      for (const row of parameters.filter((candidate) => candidate.group === group))
        this.addParameter(folder, row);
    }
    const folder = this.gui.addFolder('Look').close();
    for (const key of Object.keys(LOOK_CHOICES) as (keyof typeof LOOK_CHOICES)[]) {
      const bound = this.bind(
        (scene) => readLook(scene)[key],
        (value) => ({ look: { ...this.unsent?.look, [key]: value } }),
      );
      folder.add(bound, 'value', [...LOOK_CHOICES[key]]).name(labelOf(key));
    }
  }

  /** Shows changes that came from elsewhere. Cheap enough to call on every frame. */
  refresh(): void {
    if (this.flock.scene === this.shown || this.sending) return;
    this.shown = this.flock.scene;
    for (const controller of this.gui.controllersRecursive()) controller.updateDisplay();
  }

  private addParameter(folder: GUI, row: Parameter): void {
    const { name, type, slider } = row;
    if (type === 'points' || type === 'obstacles') return;
    const label = (controller: Controller, text: string): void => {
      controller.name(text).domElement.title = row.unit ? `${row.help} (${row.unit})` : row.help;
    };
    const addSlider = (bound: { value: number }): Controller =>
      folder
        .add(bound, 'value', ...slider, stepOf(row))
        .decimals(type === 'integer' ? 0 : Math.max(0, -Math.log10(stepOf(row))));

    if (type === 'vector') {
      ['x', 'y', 'z'].forEach((axisName, axis) => {
        const vector = (scene: SceneKeys): number[] | undefined =>
          scene[name] as number[] | undefined;
        const change = (value: number): SceneKeys => ({
          [name]: (vector(this.unsent ?? {}) ?? vector(this.flock.scene))?.with(axis, value),
        });
        label(
          addSlider(this.bind((scene) => vector(scene)?.[axis] ?? 0, change)),
          `${labelOf(name)} ${axisName}`,
        );
      });
      return;
    }
    const bound = this.bind(
      (scene) => scene[name] as number,
      (value) => ({ [name]: value }),
    );
    label(
      type === 'choice' ? folder.add(bound, 'value', row.choices) : addSlider(bound),
      labelOf(name),
    );
  }

  /** An object for lil-gui to edit, which shows the user's value until the flock has answered. */
  private bind<Value>(
    read: (scene: Scene) => Value,
    change: (value: Value) => SceneKeys,
  ): { value: Value } {
    let typed: Value | undefined;
    const get = (): Value => {
      if (!this.sending) typed = undefined;
      return typed ?? read(this.flock.scene);
    };
    const set = (value: Value): void => {
      typed = value;
      this.unsent = { ...this.unsent, ...change(value) };
      if (!this.sending) void this.send();
    };
    return Object.defineProperty({}, 'value', { get, set }) as { value: Value };
  }

  private async send(): Promise<void> {
    this.sending = true;
    while (this.unsent) {
      const changes = withSpeedsInOrder(this.unsent, this.flock.scene);
      this.unsent = undefined;
      this.problem.textContent = await this.flock.set(changes).then(() => '', messageOf);
    }
    this.sending = false;
    this.shown = undefined;
    this.refresh();
  }
}
