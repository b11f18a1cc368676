import {
  BufferGeometry,
  Float32BufferAttribute,
  Matrix4,
  Mesh,
  NearestFilter,
  ShaderMaterial,
  Texture,
  type PerspectiveCamera,
  type Scene,
} from 'three';
import type { StageMesh } from '../mesh/stage-mesh.js';
import { Culling } from './culling.js';
import { Painter } from './painter.js';

const vertexShader = /* glsl */ `
varying vec2 spot;
void main() {
  spot = vec2(0.5, -0.25) * position.xy + vec2(0.5, 0.25);
  gl_Position = vec4(position, 1.0);
}`;

const fragmentShader = /* glsl */ `
uniform sampler2D painted;
uniform mat4 projection;
uniform float far;
varying vec2 spot;
void main() {
  vec3 lower = texture2D(painted, spot + vec2(0.0, 0.5)).rgb;
  if (lower.r == 0.0) discard;
  vec4 clip = projection * vec4(0.0, 0.0, -far * (lower.g + lower.b / 255.0), 1.0);
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
  gl_FragColor = vec4(texture2D(painted, spot).rgb, lower.r);
}`;

/** Lays the painter's picture of a flock into a stage, each pixel at its own depth. */
export class GpuLayer extends Mesh<BufferGeometry, ShaderMaterial> {
  private readonly painter: Painter;
  private readonly texture: Texture;
  private readonly uniforms;

  private constructor(private readonly culling: Culling) {
    const corners = new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
    super(new BufferGeometry().setAttribute('position', corners));
    this.painter = new Painter(culling.device);
    this.texture = Object.assign(new Texture(this.painter.canvas), {
      flipY: false,
      generateMipmaps: false,
      minFilter: NearestFilter,
      magFilter: NearestFilter,
    });
    const uniforms = (this.uniforms = {
      painted: { value: this.texture },
      projection: { value: new Matrix4() },
      far: { value: 1 },
    });
    const blended = { transparent: true, premultipliedAlpha: true };
    this.material = new ShaderMaterial({ vertexShader, fragmentShader, uniforms, ...blended });
    // Before glass and trails, as solid creatures are.
    this.renderOrder = -1;
    this.frustumCulled = false;
  }

  static async on(device: GPUDevice): Promise<GpuLayer> {
    return new GpuLayer(await Culling.on(device));
  }

  paint(mesh: StageMesh, world: Scene, camera: PerspectiveCamera, canvas: HTMLCanvasElement): void {
    const { painter, texture, uniforms } = this;
    const { population } = mesh.feed;
    this.visible = population?.device === this.culling.device;
    if (!population || !this.visible) return;
    const { width, height } = canvas;
    camera.updateMatrixWorld();
    // A texture keeps its size for life.
    if (painter.resize(width, height)) texture.dispose();
    painter.paint(
      this.culling.cull(mesh.feed, population, { mesh, camera, height, isTinted: true }),
      world,
      camera,
    );
    texture.needsUpdate = true;
    uniforms.projection.value.copy(camera.projectionMatrix);
    uniforms.far.value = camera.far;
  }

  override dispose(): void {
    for (const resource of [this.geometry, this.material, this.texture]) resource.dispose();
    this.painter.destroy();
    this.culling.destroy();
  }
}
