import { FlockError } from '../flock/flock-error.js';

/** A software driver that the system offers as its GPU is not marked as a fallback. */
const isSoftware = (info: GPUAdapterInfo): boolean =>
  info.isFallbackAdapter ||
  /swiftshader|llvmpipe|lavapipe|software|warp|basic render/i.test(
    [info.vendor, info.architecture, info.description].join(),
  );

/** A device whose buffers may be as large as its adapter allows. Throws if there is none. */
export async function requestDevice(allowsSoftware: boolean): Promise<GPUDevice> {
  const { gpu } = (globalThis as { navigator?: Partial<Navigator> }).navigator ?? {};
  if (!gpu)
    throw new FlockError('WebGPU is not available: it needs HTTPS and a browser that has it');
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new FlockError('WebGPU is not available: the browser found no adapter');
  if (!allowsSoftware && isSoftware(adapter.info))
    throw new FlockError('the only WebGPU adapter is a software one');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  return adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
}
