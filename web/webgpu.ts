// For pages that import three/webgpu.
import type { FrameSource } from './flock/types.js';
import { FlockMesh as AnyFlockMesh } from './three/mesh/flock-mesh.js';
import { FromGpu, type LoadDrawing } from './three/mesh/from-gpu.js';
import { FROM_GPU, type FlockMeshOptions } from './three/mesh/mesh-options.js';

export * from './three.js';

/** With a WebGPURenderer, it draws a flock that is on the GPU straight from its buffers. */
export class FlockMesh extends AnyFlockMesh {
  constructor(flock: FrameSource, options: FlockMeshOptions = {}) {
    const load: LoadDrawing = () => import('./three/gpu/renderer-drawing.js');
    super(flock, { ...options, [FROM_GPU]: (mesh) => new FromGpu(mesh, load) });
  }
}
