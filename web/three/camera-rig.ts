import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const FIELD_OF_VIEW = 34;
/** On a tall screen, at most this much of the world's width is cut off to keep boids a good size. */
const MAX_CROP = 0.45;

/** A camera that keeps the world in frame, and that the user may be allowed to orbit. */
export class CameraRig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly controls = new OrbitControls(this.camera);
  private readonly size = new Vector3(1, 1, 1);
  private flat: boolean | undefined;
  private fittedDistance = 1;

  constructor(onChange: () => void) {
    this.controls.enableDamping = true;
    this.controls.enablePan = false;
    this.controls.addEventListener('change', onChange);
  }

  get distance(): number {
    return this.controls.getDistance();
  }

  /** Lets the pointer orbit and zoom over `surface`, or with none gives all input back to the page. */
  listenOn(surface: HTMLElement | undefined): void {
    if (this.controls.domElement === (surface ?? null)) return;
    if (this.controls.domElement) this.controls.disconnect();
    this.controls.domElement = null;
    if (surface) this.controls.connect(surface);
  }

  setWorld(size: Vector3, flat: boolean): void {
    this.size.copy(size);
    if (flat !== this.flat) {
      this.flat = flat;
      this.controls.enableRotate = !flat;
      this.camera.position
        .set(flat ? 0 : 0.16, flat ? 0 : 0.13, 1)
        .setLength(this.fittedDistance)
        .add(this.controls.target);
    }
    this.fit();
  }

  setAspect(aspect: number): void {
    this.camera.aspect = aspect;
    this.fit();
  }

  update(): void {
    this.controls.update();
  }

  /** Keeps the user's angle, and their zoom as a share of the distance at which the world fits. */
  private fit(): void {
    const { camera, controls, size } = this;
    const width = size.x / camera.aspect;
    const height = Math.max(
      size.y * 1.12,
      this.flat ? width : Math.max(width * (1 - MAX_CROP), Math.min(width, size.y * 1.5)),
    );
    const fitted = size.z / 2 + (0.59 * height) / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    camera.position
      .sub(controls.target)
      .multiplyScalar(fitted / this.fittedDistance)
      .add(controls.target);
    this.fittedDistance = fitted;
    controls.minDistance = fitted / 20;
    controls.maxDistance = fitted * 3;
    camera.near = fitted / 200;
    camera.far = fitted * 40;
    camera.updateProjectionMatrix();
    controls.update();
  }
}
