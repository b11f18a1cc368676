import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const FIELD_OF_VIEW = 34;
/** On a tall screen, at most this much of a 3D subject's width is cut off, to keep boids a good size. */
const MAX_CROP = 0.3;
const AZIMUTH = MathUtils.degToRad(9);

/** A camera that keeps a box in frame, and that the user may be allowed to orbit. */
export class CameraRig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly controls = new OrbitControls(this.camera);
  private readonly size = new Vector3(1, 1, 1);
  private elevation: number | 'flat' | undefined;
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

  /** Degrees above the horizon to look from. The user's own angle stays until this changes. */
  lookFrom(elevation: number | 'flat'): void {
    if (elevation === this.elevation) return;
    this.elevation = elevation;
    this.controls.enableRotate = elevation !== 'flat';
    const [tilt, turn] = elevation === 'flat' ? [0, 0] : [elevation, AZIMUTH];
    this.camera.position
      .setFromSphericalCoords(this.fittedDistance, MathUtils.degToRad(90 - tilt), turn)
      .add(this.controls.target);
  }

  frame(centre: Vector3, size: Vector3): void {
    this.camera.position.sub(this.controls.target).add(centre);
    this.controls.target.copy(centre);
    this.size.copy(size);
    this.fit();
  }

  setAspect(aspect: number): void {
    this.camera.aspect = aspect;
    this.fit();
  }

  update(): void {
    this.controls.update();
  }

  /** Keeps the user's angle, and their zoom as a share of the distance at which the box fits. */
  private fit(): void {
    const { camera, controls, size } = this;
    const width = size.x / camera.aspect;
    const height = Math.max(
      size.y * 1.12,
      this.elevation === 'flat'
        ? width
        : Math.max(width * (1 - MAX_CROP), Math.min(width, size.y * 1.5)),
    );
    const fitted = size.z / 2 + (0.57 * height) / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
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
