export { FlockMesh, type FlockMeshOptions } from './three/mesh/flock-mesh.js';
