import { Texture } from 'three';
import { FlockError, messageOf } from '../../flock/flock-error.js';
import { disposeFigure, type Figure } from '../instances/figure.js';
import { InstancedFlock } from '../instances/instanced-flock.js';
import type { Look } from '../look/look-keys.js';
import { beforeNextRender, type Pass } from '../mesh/before-render.js';
import type { Role } from '../mesh/cast.js';
import type { StageMesh } from '../mesh/stage-mesh.js';
import { keepClear } from './keep-clear.js';
import { fetchCreature } from './read-creature.js';

interface Download {
  figure?: Figure;
  abort: AbortController;
  done?: Promise<void>;
}

const keyOf = ({ creatureModel, clip, facing }: Look): string =>
  JSON.stringify([creatureModel, clip, facing]);

function release(figure: Figure): void {
  disposeFigure(figure);
  for (const { material } of figure.levels[0].parts) {
    for (const value of Object.values(material ?? {}))
      if (value instanceof Texture) value.dispose();
    material?.dispose();
  }
}

/** Loads the models that looks name. A role is drawn as it was until its model has come. */
export class StageModels {
  private readonly downloads = new Map<string, Download>();
  /** By the name of a role's species. */
  private shown = new Map<string | undefined, Figure>();
  private cast: readonly Role[] = [];
  private readonly instanced: InstancedFlock;

  constructor(
    private readonly mesh: StageMesh,
    private readonly report: (error: FlockError) => void,
    private readonly redraw: () => void,
  ) {
    const modelOf = ({ name }: Role): Figure | undefined => this.shown.get(name);
    this.instanced = new InstancedFlock(mesh, mesh.feed, { modelOf });
    mesh.onUpdate = () => beforeNextRender(mesh, this.prepare);
  }

  dress(cast: readonly Role[]): void {
    const { downloads, shown: before } = this;
    this.cast = cast;
    this.shown = new Map();
    for (const { name, look } of cast.filter((role) => role.look.creatureModel)) {
      if (!downloads.has(keyOf(look))) this.download(look);
      const figure = downloads.get(keyOf(look))?.figure ?? before.get(name);
      if (figure) this.shown.set(name, figure);
    }
    const shown = [...this.shown.values()];
    for (const [key, { figure, abort }] of downloads) {
      if (cast.some(({ look }) => keyOf(look) === key) || (figure && shown.includes(figure)))
        continue;
      downloads.delete(key);
      abort.abort();
      if (figure) release(figure);
    }
    if (shown.length === 0) this.instanced.dispose();
    this.redraw();
  }

  async loaded(): Promise<void> {
    for (const { done } of [...this.downloads.values()]) await done;
  }

  dispose(): void {
    this.dress([]);
  }

  private download(look: Look): void {
    const download: Download = { abort: new AbortController() };
    const { signal } = download.abort;
    this.downloads.set(keyOf(look), download);
    download.done = fetchCreature(look, signal).then(
      (figure) => {
        download.figure = figure;
        if (!signal.aborted) this.dress(this.cast);
      },
      (error: unknown) => {
        const name = look.creatureModel.slice(0, 200);
        if (!signal.aborted)
          this.report(new FlockError(`the model ${name} could not be used: ${messageOf(error)}`));
      },
    );
  }

  private readonly prepare = (pass: Pass): void => {
    const { mesh, instanced, shown } = this;
    if (shown.size === 0) instanced.hide();
    else {
      const fit = keepClear(pass.camera, mesh.feed.uniforms);
      instanced.show(
        { pass, isTinted: true, colors: new Map(), fit },
        (own) => own ?? mesh.material,
      );
    }
  };
}
