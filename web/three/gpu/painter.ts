// Draws what has been culled on a canvas of its own, with WebGPU alone. The rest of a stage stays
// with WebGL, which spares the page the download of three's WebGPURenderer.
import { Color, type BufferGeometry, type Fog, type PerspectiveCamera, type Scene } from 'three';
import { BOID_BYTES, bufferOf, createBuffer, Program } from '../../gpu/program.js';
import { Struct } from '../../gpu/struct.js';
import { BYTES, type Creatures, type Culled } from './culling.js';
import handOver from './hand-over.wgsl?raw';
import { lightingOf, meanOf } from './lighting.js';
import { cornersOf } from './outline.js';
import paint from './paint.wgsl?raw';

const STAGE = new Struct('Stage', {
  view: 'mat4x4f',
  projection: 'mat4x4f',
  eye: 'vec3f',
  far: 'f32',
  fog: 'vec3f',
  fogNear: 'f32',
  sky: 'vec3f',
  fogFar: 'f32',
  ground: 'vec3f',
  sun: 'vec3f',
  toSun: 'vec3f',
  mean: 'vec3f',
});

const SAMPLES = 4;
/** Colours need more than 8 bits, since a speck may cover a hundredth of its pixel. */
const TARGETS = ['rgba16float', 'r16float', 'depth24plus'] as const;
const CANVAS_FORMAT = 'rgba8unorm';
const NO_FOG = { color: new Color(), near: 1e29, far: 1e30 };

/** Each buffer has `count` attributes of one format, which take their locations in turn. */
function layoutsOf(
  ...buffers: [GPUVertexStepMode, stride: number, GPUVertexFormat, count: number][]
): GPUVertexBufferLayout[] {
  let location = 0;
  return buffers.map(([stepMode, arrayStride, format, count]) => ({
    stepMode,
    arrayStride,
    attributes: Array.from({ length: count }, (_, at) => ({
      format,
      offset: (at * arrayStride) / count,
      shaderLocation: location++,
    })),
  }));
}

function pipelinesOf(
  device: GPUDevice,
  { module, layout }: Program<'stage'>,
): Record<'creatures' | 'specks' | 'handOver', GPURenderPipeline> {
  const over: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };
  const largest: GPUBlendComponent = { operation: 'max', srcFactor: 'one', dstFactor: 'one' };
  const pipeline = (
    vertex: string,
    fragment: string,
    buffers: GPUVertexBufferLayout[],
  ): GPURenderPipeline =>
    device.createRenderPipeline({
      layout,
      vertex: { module, entryPoint: vertex, buffers },
      fragment: {
        module,
        entryPoint: fragment,
        targets: [
          { format: TARGETS[0], blend: { color: over, alpha: over } },
          { format: TARGETS[1], blend: { color: largest, alpha: largest } },
        ],
      },
      primitive: { topology: vertex === 'speck' ? 'point-list' : 'triangle-list' },
      depthStencil: {
        format: TARGETS[2],
        depthCompare: 'less',
        depthWriteEnabled: vertex !== 'speck',
      },
      multisample: { count: SAMPLES },
    });
  const last = device.createShaderModule({ code: handOver });
  return {
    creatures: pipeline(
      'creature',
      'skin',
      layoutsOf(
        ['vertex', 36, 'float32x3', 3],
        ['instance', BYTES.matrix, 'float32x4', 4],
        ['instance', BYTES.tint, 'float32x4', 1],
        ['instance', BYTES.stroke, 'float32x4', 2],
      ),
    ),
    specks: pipeline(
      'speck',
      'dust',
      layoutsOf(['vertex', BOID_BYTES, 'float32x3', 1], ['vertex', BYTES.speck, 'unorm16x4', 1]),
    ),
    handOver: device.createRenderPipeline({
      layout: 'auto',
      vertex: { module: last },
      fragment: { module: last, targets: [{ format: CANVAS_FORMAT }] },
    }),
  };
}

function verticesOf(geometry: BufferGeometry): Float32Array<ArrayBuffer> {
  const columns = ['position', 'normal', 'color'].map((name) => geometry.getAttribute(name));
  const numbers = new Float32Array(9 * geometry.getAttribute('position').count);
  return numbers.map(
    (_, at) => columns[Math.floor(at / 3) % 3]?.array[3 * Math.floor(at / 9) + (at % 3)] ?? 0,
  );
}

function packStage(world: Scene, camera: PerspectiveCamera): ArrayBuffer {
  const lighting = lightingOf(world);
  const fog = (world.fog as Fog | null) ?? NO_FOG;
  const { sky, ground, sun, toSun } = lighting;
  return STAGE.pack([
    {
      view: camera.matrixWorldInverse.elements,
      projection: camera.projectionMatrix.elements,
      eye: camera.matrixWorld.elements.slice(12, 15),
      far: camera.far,
      fog: [...fog.color.clone().convertLinearToSRGB()],
      fogNear: fog.near,
      fogFar: fog.far,
      sky: [...sky],
      ground: [...ground],
      sun: [...sun],
      toSun: [...toSun],
      mean: [...meanOf(lighting)],
    },
  ]);
}

export class Painter {
  /** Twice as high as the picture: see hand-over.wgsl. */
  readonly canvas = new OffscreenCanvas(1, 1);
  private readonly context = this.canvas.getContext('webgpu') as GPUCanvasContext;
  private readonly stage: GPUBuffer;
  private readonly bound: GPUBindGroup;
  private readonly pipelines: ReturnType<typeof pipelinesOf>;
  private readonly shapes = new WeakMap<Creatures, Record<'vertices' | 'corners', GPUBuffer>>();
  private targets: GPUTexture[] = [];

  constructor(private readonly device: GPUDevice) {
    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    const bindings = { stage: ['uniform', 'Stage'] } as const;
    const program = new Program(device, bindings, [STAGE.wgsl, paint], visibility);
    this.stage = createBuffer(device, STAGE.bytes);
    this.bound = program.bind({ stage: this.stage });
    this.pipelines = pipelinesOf(device, program);
    this.context.configure({ device, format: CANVAS_FORMAT });
  }

  /** As near to this size as the device allows. Says whether that is a change. */
  resize(width: number, height: number): boolean {
    const { device, canvas } = this;
    const most = device.limits.maxTextureDimension2D;
    const size = [Math.min(width, most), Math.min(height, most / 2)] as [number, number];
    if (canvas.width === size[0] && canvas.height === 2 * size[1]) return false;
    [canvas.width, canvas.height] = [size[0], 2 * size[1]];
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    for (const target of this.targets) target.destroy();
    this.targets = TARGETS.map((format) =>
      device.createTexture({ format, size, usage, sampleCount: SAMPLES }),
    );
    return true;
  }

  paint(culled: Culled, world: Scene, camera: PerspectiveCamera): void {
    const { device, pipelines } = this;
    device.queue.writeBuffer(this.stage, 0, packStage(world, camera));
    const views = this.targets.map((target) => target.createView());
    const cleared = (view: GPUTextureView) =>
      ({ view, loadOp: 'clear', storeOp: 'store' }) as const;
    const encoder = device.createCommandEncoder();
    const boids = encoder.beginRenderPass({
      colorAttachments: views.slice(0, 2).map(cleared),
      depthStencilAttachment: {
        view: views[2] as GPUTextureView,
        depthClearValue: 1,
        depthLoadOp: 'clear',
        depthStoreOp: 'discard',
      },
    });
    this.drawBoids(boids, culled);
    boids.end();

    const last = encoder.beginRenderPass({
      colorAttachments: [cleared(this.context.getCurrentTexture().createView())],
    });
    const layout = pipelines.handOver.getBindGroupLayout(0);
    const entries = views.slice(0, 2).map((resource, binding) => ({ binding, resource }));
    last.setPipeline(pipelines.handOver);
    last.setBindGroup(0, device.createBindGroup({ layout, entries }));
    last.draw(3);
    last.end();
    device.queue.submit([encoder.finish()]);
  }

  destroy(): void {
    for (const resource of [this.stage, ...this.targets]) resource.destroy();
    this.context.unconfigure();
  }

  private drawBoids(pass: GPURenderPassEncoder, { creatures, specks, boids, total }: Culled): void {
    const use = (...buffers: GPUBuffer[]): void => {
      for (const [slot, buffer] of buffers.entries()) pass.setVertexBuffer(slot, buffer);
    };
    pass.setBindGroup(0, this.bound);
    pass.setPipeline(this.pipelines.creatures);
    for (const own of creatures) {
      const { vertices, corners } = this.shapeOf(own);
      const { matrices, tints, strokes, draw } = own.buffers;
      use(vertices, matrices, tints, strokes);
      pass.setIndexBuffer(corners, 'uint32');
      pass.drawIndexedIndirect(draw, 0);
    }
    if (!specks) return;
    pass.setPipeline(this.pipelines.specks);
    use(boids, specks);
    pass.draw(total);
  }

  private shapeOf(creatures: Creatures): Record<'vertices' | 'corners', GPUBuffer> {
    const { device, shapes } = this;
    const shape = shapes.get(creatures) ?? {
      vertices: bufferOf(device, verticesOf(creatures.geometry).buffer),
      corners: bufferOf(device, cornersOf(creatures.geometry).buffer),
    };
    shapes.set(creatures, shape);
    return shape;
  }
}
