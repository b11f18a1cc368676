// Has a user's WebGPURenderer draw a flock from the buffers that it is stepped in.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  IndirectStorageBufferAttribute,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Points,
  PointsMaterial,
  Sphere,
  StorageInstancedBufferAttribute,
  TSL,
  Vector2,
  type Material,
  type Mesh,
  type Node,
  type WebGPURenderer,
} from 'three/webgpu';
import type { Population } from '../../gpu/population.js';
import { BoidInstances } from '../instances/level-meshes.js';
import type { Pass } from '../mesh/before-render.js';
import type { BoidFeed } from '../mesh/boid-feed.js';
import type { Materials } from '../mesh/mesh-material.js';
import { Culling, type Creatures, type Culled } from './culling.js';
import { lightingOf, meanOf } from './lighting.js';

/** What three keeps on the GPU for each attribute. It makes no buffer where it finds one. */
interface Backend {
  get(attribute: object): { buffer?: Pick<GPUBuffer, 'destroy'> };
}

/** As in paint.wgsl. */
function bentPosition(): Node {
  const { attribute, positionGeometry: position, positionLocal, float, mix } = TSL;
  const [sway, flap] = [attribute<'vec4'>('sway', 'vec4'), attribute<'vec4'>('flap', 'vec4')];
  const [tail, wing] = [float(0.5).sub(position.z), position.x.abs()];
  const swayed = tail
    .mul(tail)
    .add(0.12)
    .mul(sway.w.sub(tail.mul(5)).sin());
  const flapped = mix(0.2, sway.w.sub(wing.mul(1.5)).sin(), flap.w);
  return positionLocal.add(sway.xyz.mul(swayed)).add(flap.xyz.mul(flapped.mul(wing)));
}

/** One of three's objects over buffers that are not three's to fill or to destroy. */
class Lent<Drawn extends Mesh | Points> {
  readonly object: Drawn;
  private readonly attributes: object[] = [];

  constructor(
    private readonly backend: Backend,
    make: (
      over: <Attribute extends object>(own: Attribute, buffer: GPUBuffer) => Attribute,
    ) => Drawn,
  ) {
    this.object = make((attribute, buffer) => {
      backend.get(attribute).buffer = buffer;
      this.attributes.push(attribute);
      return attribute;
    });
    this.object.frustumCulled = false;
    this.object.raycast = () => undefined;
  }

  dispose(): void {
    for (const attribute of this.attributes)
      this.backend.get(attribute).buffer = { destroy: () => undefined };
    this.object.removeFromParent().geometry.dispose();
  }
}

function instancesOf(
  backend: Backend,
  { geometry: shape, buffers }: Creatures,
): Lent<BoidInstances> {
  return new Lent(backend, (over) => {
    const strokes = over(new InstancedInterleavedBuffer(new Float32Array(8), 8), buffers.strokes);
    const geometry = shape
      .clone()
      .setAttribute('sway', new InterleavedBufferAttribute(strokes, 4, 0))
      .setAttribute('flap', new InterleavedBufferAttribute(strokes, 4, 4))
      .setIndirect(over(new IndirectStorageBufferAttribute(new Uint32Array(5), 5), buffers.draw));
    return Object.assign(new BoidInstances({ geometry }), {
      count: 2,
      boundingSphere: new Sphere(undefined, 0),
      instanceMatrix: over(new StorageInstancedBufferAttribute(2, 16), buffers.matrices),
      instanceColor: over(new StorageInstancedBufferAttribute(2, 4), buffers.tints),
    });
  });
}

function pointsOf(
  backend: Backend,
  boids: GPUBuffer,
  specks: GPUBuffer,
  count: number,
  material: Material,
): Lent<Points> {
  return new Lent(backend, (over) => {
    const places = Object.assign(new InterleavedBuffer(new Float32Array(8), 8), { count });
    const colors = new BufferAttribute(new Uint16Array(4), 4, true);
    const geometry = new BufferGeometry()
      .setAttribute('position', new InterleavedBufferAttribute(over(places, boids), 3, 0))
      .setAttribute('color', over(colors, specks));
    // Or three would work it out from numbers that it does not have.
    geometry.boundingSphere = new Sphere(undefined, 0);
    return Object.assign(new Points(geometry, material), { isBoidInstances: true });
  });
}

export interface Dress {
  /** Whether it takes the look's colours. */
  isTinted: boolean;
  /** The mesh's own material, which may be taught to bend the creatures. */
  own: Material;
}

export class RendererDrawing {
  private readonly bent = bentPosition();
  private readonly dust = new PointsMaterial({
    vertexColors: true,
    transparent: true,
    depthWrite: false,
  });
  private readonly instances = new Map<Creatures, Lent<BoidInstances>>();
  private specks: { lent: Lent<Points>; of: Culled } | undefined;
  private taught: Material | undefined;

  private constructor(
    private readonly mesh: Mesh,
    private readonly renderer: WebGPURenderer,
    private readonly culling: Culling,
  ) {}

  static async on(
    mesh: Mesh,
    renderer: Pass['renderer'],
    device: GPUDevice,
  ): Promise<RendererDrawing> {
    return new RendererDrawing(mesh, renderer as WebGPURenderer, await Culling.on(device));
  }

  show(feed: BoidFeed, population: Population, { scene, camera }: Pass, dress: Dress): void {
    // A light's view would replace what was culled for the camera, which is still to be drawn.
    if (scene.overrideMaterial && 'isShadowPassMaterial' in scene.overrideMaterial) return;
    const { mesh, renderer } = this;
    const height =
      renderer.getRenderTarget()?.height ?? renderer.getDrawingBufferSize(new Vector2()).y;
    const culled = this.culling.cull(feed, population, {
      mesh,
      camera,
      height,
      isTinted: dress.isTinted,
    });
    const material: Materials = mesh.material;
    this.teach(dress.own);
    this.showCreatures(culled, material);
    this.showSpecks(culled);
    if (!culled.specks) return;
    const { color } = [material].flat()[0] as { color?: Color };
    this.dust.color.copy(meanOf(lightingOf(scene))).multiply(color ?? new Color());
  }

  hide(): void {
    this.teach(undefined);
    for (const lent of this.instances.values()) lent.dispose();
    this.instances.clear();
    this.specks?.lent.dispose();
    this.specks = undefined;
  }

  dispose(): void {
    this.hide();
    this.dust.dispose();
    this.culling.destroy();
  }

  private get backend(): Backend {
    return this.renderer.backend as unknown as Backend;
  }

  private teach(material: Material | undefined): void {
    if (material === this.taught) return;
    if (this.taught) Object.assign(this.taught, { positionNode: null, needsUpdate: true });
    if (material) Object.assign(material, { positionNode: this.bent, needsUpdate: true });
    this.taught = material;
  }

  private showCreatures({ creatures }: Culled, material: Materials): void {
    const { mesh, instances } = this;
    for (const [old, lent] of instances) {
      if (creatures.includes(old)) continue;
      lent.dispose();
      instances.delete(old);
    }
    for (const own of creatures) {
      const lent = instances.get(own) ?? instancesOf(this.backend, own);
      instances.set(own, lent);
      this.adopt(Object.assign(lent.object, { material, castShadow: mesh.castShadow }));
    }
  }

  private showSpecks(culled: Culled): void {
    const { boids, specks, total } = culled;
    if (this.specks && (this.specks.of.boids !== boids || this.specks.of.specks !== specks)) {
      this.specks.lent.dispose();
      this.specks = undefined;
    }
    if (!specks) return;
    this.specks ??= { lent: pointsOf(this.backend, boids, specks, total, this.dust), of: culled };
    this.adopt(this.specks.lent.object);
  }

  private adopt(child: Mesh | Points): void {
    const { mesh } = this;
    const { receiveShadow, layers, renderOrder } = mesh;
    Object.assign(child, { receiveShadow, layers, renderOrder });
    if (!child.parent) mesh.add(child);
    child.updateMatrixWorld(true);
  }
}
