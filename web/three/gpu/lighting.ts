import {
  Color,
  Vector3,
  type DirectionalLight,
  type HemisphereLight,
  type Light,
  type Object3D,
} from 'three';

/** A scene's lights, as the share of a white surface's colour that each brings out. */
export interface Lighting {
  sky: Color;
  ground: Color;
  sun: Color;
  toSun: Vector3;
}

const isLight = (object: Object3D): object is Light => 'isLight' in object;

/** It heeds ambient, hemisphere and directional lights, and takes the last sun's direction for all. */
export function lightingOf(scene: Object3D): Lighting {
  const [sky, ground, sun] = [new Color(0), new Color(0), new Color(0)];
  const toSun = new Vector3(0, 1, 0);
  scene.traverseVisible((light) => {
    if (!isLight(light)) return;
    const share = (color: Color): Color => color.clone().multiplyScalar(light.intensity / Math.PI);
    if ('isDirectionalLight' in light) {
      sun.add(share(light.color));
      toSun.subVectors(light.position, (light as DirectionalLight).target.position).normalize();
    } else if ('isAmbientLight' in light || 'isHemisphereLight' in light) {
      sky.add(share(light.color));
      ground.add(share((light as Partial<HemisphereLight>).groundColor ?? light.color));
    }
  });
  return { sky, ground, sun, toSun };
}

/** On a surface that may face any way. */
export const meanOf = ({ sky, ground, sun }: Lighting): Color =>
  sun.clone().multiplyScalar(0.5).add(sky).add(ground).multiplyScalar(0.5);
