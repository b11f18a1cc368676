// What passes between the page and the worker that reads a table.
export interface Job {
  file: File;
  /** The keys of the scene that boids would start in, as JSON. */
  keys: string;
}

/** From a table of boids. */
export interface Start {
  snapshot: Uint8Array<ArrayBuffer>;
  count: number;
  cautions: string[];
}

/** From a table of distances. */
export interface Sorted {
  names: string[];
  /** For each item, from 0. */
  groups: Uint32Array;
  csv: Uint8Array<ArrayBuffer>;
  recording: Uint8Array<ArrayBuffer>;
}

/** A number is the share of the work that is done, and a text the reason for a refusal. */
export type Answer = Start | Sorted | number | string;
