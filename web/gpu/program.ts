// WGSL with its bindings, and the calls that put its kernels to work.
import boid from './kernels/boid.wgsl?raw';

/** As in kernels/boid.wgsl. */
export const GROUP = 128;
export const BOID_BYTES = 32;

/** By name, each one's address space and type. */
export type Bindings<Name extends string> = Record<
  Name,
  readonly [space: 'uniform' | 'read' | 'read_write', type: string]
>;

const BUFFER_TYPES = {
  uniform: 'uniform',
  read: 'read-only-storage',
  read_write: 'storage',
} as const;

/** In WGSL. A number among them is a u32. */
export const constants = (values: object): string =>
  Object.entries(values)
    .map(([name, value]) => `const ${name} = ${value}${typeof value === 'number' ? 'u' : ''};`)
    .join('\n');

export class Program<Name extends string> {
  readonly module: GPUShaderModule;
  readonly layout: GPUPipelineLayout;
  private readonly groupLayout: GPUBindGroupLayout;
  private readonly names: Name[];
  private readonly kernels = new Map<string, Promise<GPUComputePipeline>>();

  constructor(
    private readonly device: GPUDevice,
    bindings: Bindings<Name>,
    sources: string[],
    visibility: number = GPUShaderStage.COMPUTE,
  ) {
    this.names = Object.keys(bindings) as Name[];
    const declarations = this.names.map((name, at) => {
      const [space, type] = bindings[name];
      const where = space === 'uniform' ? space : `storage, ${space}`;
      return `@group(0) @binding(${at}) var<${where}> ${name}: ${type};`;
    });
    this.module = device.createShaderModule({
      code: [...declarations, boid, ...sources].join('\n'),
    });
    this.groupLayout = device.createBindGroupLayout({
      entries: this.names.map((name, binding) => ({
        binding,
        visibility,
        buffer: { type: BUFFER_TYPES[bindings[name][0]] },
      })),
    });
    this.layout = device.createPipelineLayout({ bindGroupLayouts: [this.groupLayout] });
  }

  /** Each is compiled when it is first asked for. */
  kernel(entryPoint: string): Promise<GPUComputePipeline> {
    const { device, layout, module, kernels } = this;
    const kernel =
      kernels.get(entryPoint) ??
      device.createComputePipelineAsync({ layout, compute: { module, entryPoint } });
    kernels.set(entryPoint, kernel);
    return kernel;
  }

  bind(buffers: Record<Name, GPUBuffer | GPUBufferBinding>): GPUBindGroup {
    const entries = this.names.map((name, binding) => {
      const given: GPUBuffer | GPUBufferBinding = buffers[name];
      return { binding, resource: 'buffer' in given ? given : { buffer: given } };
    });
    return this.device.createBindGroup({ layout: this.groupLayout, entries });
  }
}

export interface Dispatch {
  kernel: GPUComputePipeline;
  bound: GPUBindGroup;
  threads: number;
}

/** Encodes them in order. A kernel finds its index with `indexOf`, and ignores those past the end. */
export function encode(device: GPUDevice, dispatches: Dispatch[]): GPUCommandEncoder {
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  for (const { kernel, bound, threads } of dispatches) {
    const groups = Math.ceil(threads / GROUP);
    if (groups === 0) continue;
    const rows = Math.ceil(groups / device.limits.maxComputeWorkgroupsPerDimension);
    pass.setPipeline(kernel);
    pass.setBindGroup(0, bound);
    pass.dispatchWorkgroups(Math.ceil(groups / rows), rows);
  }
  pass.end();
  return encoder;
}

export function submit(device: GPUDevice, dispatches: Dispatch[]): void {
  device.queue.submit([encode(device, dispatches).finish()]);
}

/** For any use but mapping. */
export function createBuffer(device: GPUDevice, size: number): GPUBuffer {
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, INDIRECT, VERTEX, INDEX } = GPUBufferUsage;
  const usage = STORAGE | UNIFORM | COPY_SRC | COPY_DST | INDIRECT | VERTEX | INDEX;
  return device.createBuffer({ size, usage });
}

export function bufferOf(device: GPUDevice, data: ArrayBuffer, size = data.byteLength): GPUBuffer {
  const buffer = createBuffer(device, size);
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

/** A copy of its bytes as they are after all that has been submitted by now. */
export async function readBuffer(
  device: GPUDevice,
  buffer: GPUBuffer,
  offset = 0,
  size = buffer.size,
): Promise<ArrayBuffer> {
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const copy = device.createBuffer({ size, usage });
  try {
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(buffer, offset, copy, 0, size);
    device.queue.submit([encoder.finish()]);
    await copy.mapAsync(GPUMapMode.READ);
    return copy.getMappedRange().slice(0);
  } finally {
    copy.destroy();
  }
}

/** Throws what WebGPU would only have logged. `work` must not wait, since the device may be shared. */
export async function checked<Result>(device: GPUDevice, work: () => Result): Promise<Result> {
  const filters = ['validation', 'out-of-memory'] as const;
  for (const filter of filters) device.pushErrorScope(filter);
  let result: Result;
  let errors: Promise<GPUError | null>[];
  try {
    result = work();
  } finally {
    errors = filters.map(() => device.popErrorScope());
  }
  const error = (await Promise.all(errors)).find(Boolean);
  if (error) throw new Error(error.message);
  return result;
}
