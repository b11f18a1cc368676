// Starts a flock on the GPU if it can. The kernels are downloaded only once there is a device.
import { Connection, type FlockConnection } from '../flock/connection.js';
import { FlockError, messageOf } from '../flock/flock-error.js';
import { MAX_CAPACITY } from '../flock/memory.js';
import type { Request } from '../flock/start-engine.js';
import { requestDevice } from './device.js';

export async function openOnGpu(request: Request, isRequired: boolean): Promise<FlockConnection> {
  let device: GPUDevice;
  try {
    device = await requestDevice(isRequired);
  } catch (error) {
    const whyNotGpu = messageOf(error);
    if (isRequired) throw new FlockError(`${whyNotGpu}; the backend "auto" would take the CPU`);
    const capacity = request.capacity && Math.min(request.capacity, MAX_CAPACITY);
    const connection = new Connection({ ...request, capacity, whyNotGpu });
    await connection.open();
    return connection;
  }
  const { GpuConnection } = await import('./gpu-connection.js');
  return GpuConnection.open(request, device, isRequired);
}
