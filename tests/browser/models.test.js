// Models as creatures: in a FlockMesh, on the element and in the playground.
/* global THREE, FlockMesh, createFlock, renderer, sceneOf, draw, beam, failureOf */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, open, untilReady } from '../support/browser.js';
import { embed, errorsOf } from '../support/embed.js';
import { glbOf } from '../support/glb.js';
import { pictureOf, shareOf } from '../support/pictures.js';
import {
  drop,
  openSection,
  PLAIN,
  playground,
  press,
  sceneOf as sceneIn,
} from '../support/playground.js';
import { addBeam, threePage } from '../support/three-page.js';

const { browser, visit } = await playground();

async function withBeam(t, options) {
  const page = await threePage(t, browser, options);
  await page.evaluate(addBeam);
  await page.evaluate(() => flock.set({ look: { creatureSize: 6 } }));
  return page;
}

test('a model is scaled to the creature size, faces its way, and each boid has its own phase', async (t) => {
  const page = await withBeam(t);
  const result = await page.evaluate(() => {
    const model = beam();
    const sides = ['+x', '-X'].map((facing) => {
      const { at, lit } = draw(new FlockMesh(flock, { model, facing, clip: null }));
      return [at(2.8, 0), at(-2.8, 0), at(3.2, 0), Math.round(lit / 9 / 30)];
    });
    const mesh = Object.assign(new FlockMesh(flock, { model, facing: 'x', clip: 'Bend' }), {
      time: 0,
    });
    const { at } = draw(mesh);
    const raised = window.places.filter(([x, y]) => at(x + 2.5, y)[0] === 0).length;
    const bone = model.scene.getObjectByName('front');
    return { sides, raised, isAsItWas: bone.quaternion.w === 1 };
  });
  const [red, blue, black] = [
    [255, 0, 0],
    [0, 0, 255],
    [0, 0, 0],
  ];
  assert.deepEqual(
    result.sides.map((side) => side.slice(0, 3)),
    [
      [red, blue, black],
      [blue, red, black],
    ],
  );
  assert.ok(result.raised > 0 && result.raised < 9, `${result.raised} are raised`);
  assert.ok(result.isAsItWas);
  assert.deepEqual(page.problems, []);
});

test('morph targets, moving nodes, textures, mirrors and the built-in gaits all show', async (t) => {
  const page = await withBeam(t);
  const result = await page.evaluate(() => {
    const map = new THREE.DataTexture(Uint8Array.of(0, 255, 0, 255), 1, 1);
    map.needsUpdate = true;
    const geometry = new THREE.BoxGeometry(1, 1, 2);
    geometry.morphAttributes.position = [new THREE.BoxGeometry(1, 2, 2).attributes.position];
    const body = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ map }));
    const fin = new THREE.Mesh(
      new THREE.PlaneGeometry(2, 0.5),
      new THREE.MeshBasicMaterial({ color: 'red' }),
    );
    fin.translateY(1).rotateY(-Math.PI / 2).scale.x = -1;
    const model = new THREE.Group().add(
      Object.assign(body, { name: 'body' }),
      Object.assign(fin, { name: 'fin' }),
    );
    const clipOf = (name, track) =>
      new THREE.AnimationClip(name, 1, [
        new THREE.NumberKeyframeTrack(track, [0, 0.5, 1], [1, 2, 1]),
      ]);
    model.animations = [
      clipOf('swell', 'body.morphTargetInfluences[0]'),
      clipOf('wave', 'fin.scale[y]'),
    ];
    const above = new THREE.OrthographicCamera(-12, 12, 12, -12)
      .translateY(30)
      .rotateX(-Math.PI / 2);
    const changes = (clip, view) => {
      const mesh = Object.assign(new FlockMesh(flock, { model, clip }), { time: 0 });
      const picture = draw(mesh, view);
      mesh.time = 0.2;
      return draw(mesh, view).differs(picture, 8) > 10;
    };
    const { red, green } = draw(new FlockMesh(flock, { model, clip: 'none' }));
    return [
      red > 500,
      green > 1000,
      changes(),
      changes('wave'),
      changes('swim', above),
      changes('flap'),
      !changes(null),
    ];
  });
  assert.deepEqual(result, Array(7).fill(true));
  assert.deepEqual(page.problems, []);
});

test('detail falls with distance, and draw calls do not grow with the count', async (t) => {
  const page = await withBeam(t);
  const [near, far, many] = await page.evaluate(async () => {
    const view = new THREE.PerspectiveCamera(50, 1, 1, 5000);
    const scene = sceneOf(new FlockMesh(flock, { model: beam(16), facing: '+x' }));
    const costAt = (distance, drawn = scene) => {
      view.position.z = distance;
      const { lit } = draw(drawn, view);
      return { ...renderer.info.render, lit };
    };
    const costs = [costAt(4), costAt(150)];
    const crowd = await createFlock({
      count: 5000,
      size: [200, 200, 20],
      look: { creatureSize: 6 },
    });
    return [
      ...costs,
      costAt(250, sceneOf(new FlockMesh(crowd, { model: beam(16), facing: '+x' }))),
    ];
  });
  assert.ok(
    near.triangles >= 3072 && far.triangles < (9 * 3072) / 20,
    `${near.triangles}, ${far.triangles}`,
  );
  assert.ok(far.lit > 20 && many.lit > 2000);
  assert.equal(many.calls, far.calls);
});

test('a model that cannot be used is refused by name', async (t) => {
  const page = await withBeam(t);
  const failures = await page.evaluate(() =>
    [
      { model: 'fish.glb' },
      { model: new THREE.Group() },
      { model: beam(), clip: 'run' },
      { model: beam(), facing: 'up' },
      { model: new THREE.Mesh(new THREE.PlaneGeometry(1, 1, 500, 500)) },
      { model: new THREE.Mesh(new THREE.BoxGeometry().scale(0, 0, 0)) },
    ].map((options) => failureOf(() => new FlockMesh(flock, options))),
  );
  const causes = [
    /loadAsync/,
    /no triangles/,
    /bend, swim, flap/,
    /facing must be/,
    /251001/,
    /one place/,
  ];
  failures.forEach((failure, at) =>
    assert.match(failure, new RegExp(`^FlockError.*${causes[at].source}`)),
  );
});

test('the oldest three draws a rigid model, and says what an animated one needs', async (t) => {
  const page = await withBeam(t, { three: 'three-oldest' });
  const [boids, failure] = await page.evaluate(() => [
    draw(new FlockMesh(flock, { model: beam(), facing: '+x', clip: null })).boids,
    failureOf(() => new FlockMesh(flock, { model: beam() })),
  ]);
  assert.equal(boids, 9);
  assert.match(failure, /three 0\.162 or newer/);
});

const WEDGE = {
  vertices: Float32Array.of(0, 0, 1, -1, 0, -1, 1, 0, -1, 0, 1, -1),
  triangles: Uint32Array.of(0, 1, 2, 0, 2, 3, 0, 3, 1),
};
const RED = glbOf(WEDGE, {}, { color: [1, 0, 0], clip: 'pulse' });
const GREEN = glbOf(WEDGE, {}, { color: [0, 1, 0] });
const colorsIn = async (page, clip) => {
  const picture = await pictureOf(page, clip);
  const has = (part) =>
    shareOf(picture, (...rgb) =>
      [0, 1, 2].every((one) => one === part || rgb[part] > 2 * rgb[one] + 40),
    ) > 0.002;
  return ['red', 'green', 'blue'].filter((_, part) => has(part)).join(' ');
};
const untilColors = (page, colors, clip) =>
  eventually(async () => assert.equal(await colorsIn(page, clip), colors));

test('the element loads a model when asked, for each species, and flies on after a bad one', async (t) => {
  const pages = {
    '/red.glb': RED,
    '/green.glb': GREEN,
    '/cut.glb': RED.subarray(0, 200),
    '/page.glb': '<!doctype html>',
  };
  const html = `<boid-flock count="12" size="20 12 6" creature-size="3" color="blue" scenery="none" background="black" paused></boid-flock>
    <p id="words" style="position: fixed; inset: 0; margin: 0"></p>`;
  const page = await embed(t, browser, html, {
    site: { pages },
    viewport: { width: 400, height: 240 },
  });
  const set = (keys) => page.evaluate((given) => void Object.assign(element, given), keys);
  await untilColors(page, 'blue');
  assert.ok(!page.server.requests.some((path) => path.includes('models')));

  await set({ model: 'red.glb' });
  await untilColors(page, 'red');
  for (const [keys, cause] of [
    [{ clip: 'run' }, /red.glb could not be used: clip must be one of pulse/],
    [{ clip: null, model: 'cut.glb' }, /cut.glb could not be used: the model is damaged/],
    [{ model: 'page.glb' }, /it is no .glb or .gltf file/],
    [{ model: 'absent.glb' }, /the server answered 404/],
  ]) {
    await set(keys);
    await eventually(async () => assert.match((await errorsOf(page)).join(), cause));
    assert.equal(await colorsIn(page), 'red');
  }

  const looks = [{}, { model: 'green.glb' }, { creature: 'fish', creatureSize: 6, color: 'blue' }];
  await set({ model: 'red.glb', species: looks.map((look, at) => ({ name: `kind${at}`, look })) });
  await untilColors(page, 'red green blue');
  await set({ camera: 'follow', avoid: '#words' });
  await untilColors(page, '');
  await set({ camera: null, avoid: null, species: null, model: null });
  await untilColors(page, 'blue');
});

test('in the playground, an animated model becomes the creature, and another can be made it', async (t) => {
  const page = await visit(
    t,
    `${PLAIN}&count=12&size=20+12+6&creature-size=3&color=blue&background=black&paused`,
  );
  const modelOf = () =>
    page.evaluate(() => [
      flock.scene.look.creatureModel?.slice(0, 5),
      flock.scene.obstacles.length,
    ]);
  const shown = { x: 400, y: 100, width: 400, height: 400 };
  await drop(page, ['red.glb', RED]);
  await untilColors(page, 'red', shown);
  await drop(page, ['green.glb', GREEN]);
  await eventually(async () => assert.deepEqual(await modelOf(), ['blob:', 1]));
  await press(page, 'Make it the creature');
  await untilColors(page, 'green', shown);
  assert.deepEqual(await modelOf(), ['blob:', 0]);
  await press(page, 'Undo');
  await untilColors(page, 'red', shown);
  await openSection(page, 'Share');
  await press(page, 'Tag');
  assert.doesNotMatch(await page.getByLabel('The text to copy').inputValue(), /blob:/);
  const linked = await untilReady(await open(t, browser, page.url()));
  assert.equal((await sceneIn(linked)).look.creatureModel, undefined);
  await linked.close();
  await openSection(page, 'Flock');
  await page.getByLabel('creature', { exact: true }).selectOption('goose');
  await untilColors(page, 'blue', shown);
  assert.deepEqual(page.problems, []);
});
