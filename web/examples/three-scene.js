import { createFlock } from 'flockwork';
import { FlockMesh } from 'flockwork/three';
import * as THREE from 'three';

const flock = await createFlock({ count: 400, size: [40, 16, 40] });
flock.play();

// One boid, which faces +z.
const geometry = new THREE.ConeGeometry(0.3, 1.2, 6).rotateX(Math.PI / 2);
const material = new THREE.MeshStandardMaterial({ color: 'orangered' });
const boids = new FlockMesh(flock, { geometry, material });
boids.position.y = 10;
boids.castShadow = true;

const ground = new THREE.Mesh(
  new THREE.CircleGeometry(400).rotateX(-Math.PI / 2),
  new THREE.MeshStandardMaterial(),
);
ground.receiveShadow = true;

const sun = new THREE.DirectionalLight('white', 2);
sun.position.set(10, 50, 15);
sun.castShadow = true;
Object.assign(sun.shadow.camera, { left: -30, right: 30, top: 30, bottom: -30 });

const scene = new THREE.Scene().add(boids, ground, sun, new THREE.AmbientLight());
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight);
camera.position.set(0, 38, 48);
camera.lookAt(0, 4, 0);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
renderer.setSize(innerWidth, innerHeight);
renderer.setAnimationLoop(() => renderer.render(scene, camera));
document.body.append(renderer.domElement);
