// From a glTF file to a figure that a stage can draw.
import type { MeshStandardMaterial } from 'three';
import { fetchFile, requireFileSize } from '../fetch-file.js';
import type { Figure } from '../instances/figure.js';
import type { Look } from '../look/look-keys.js';
import { figureOfModel } from './model-figure.js';
import { readGltf } from './read-gltf.js';

/** A stage has nothing for metal to reflect, so pure metal would be black. */
const MAX_METALNESS = 0.3;

type Choices = Partial<Pick<Look, 'clip' | 'facing'>>;

export const isAnimated = async (file: Blob): Promise<boolean> =>
  (await readGltf(await file.arrayBuffer(), { isBare: true })).animations.length > 0;

export async function readCreature(
  file: Blob,
  { clip, facing }: Choices,
  url?: URL,
): Promise<Figure> {
  requireFileSize(file.size);
  const model = await readGltf(await file.arrayBuffer(), { url });
  const figure = figureOfModel({ model, clip: clip === '' ? undefined : clip, facing });
  for (const { material } of figure.levels[0].parts) {
    const standard = material as MeshStandardMaterial;
    if (standard.metalness > MAX_METALNESS) standard.metalness = MAX_METALNESS;
  }
  return figure;
}

export async function fetchCreature(
  { creatureModel, ...choices }: Look,
  signal: AbortSignal,
): Promise<Figure> {
  const url = new URL(creatureModel, document.baseURI);
  return readCreature(await fetchFile(url, signal), choices, url);
}
