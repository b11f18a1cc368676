import * as YUKA from 'yuka';

/** The same boids and three rules in Yuka, with cell partitioning. Returns its step function. */
export function yukaFlock(scene, boids) {
  const manager = new YUKA.EntityManager();
  const radius = scene.cohesionRadius;
  // Yuka tests every cell for every boid, so cells one radius wide would be slow.
  const side = scene.size[0] + 2 * radius;
  const cells = Math.max(2, Math.round(side / (2.5 * radius)));
  manager.spatialIndex = new YUKA.CellSpacePartitioning(side, side, side, cells, cells, cells);

  const rules = [
    new YUKA.SeparationBehavior(),
    new YUKA.AlignmentBehavior(),
    new YUKA.CohesionBehavior(),
  ];
  for (let at = 0; at < boids.length; at += 9) {
    const vehicle = new YUKA.Vehicle();
    Object.assign(vehicle, {
      maxSpeed: scene.maxSpeed,
      updateNeighborhood: true,
      neighborhoodRadius: radius,
    });
    vehicle.position.fromArray(boids, at);
    vehicle.velocity.fromArray(boids, at + 3);
    for (const rule of rules) vehicle.steering.add(rule);
    manager.add(vehicle);
  }
  return () => manager.update(1 / 60);
}
