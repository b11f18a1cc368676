// From the sum of a boid's steering to its next state: cpp/core/step/motion.cpp.

// Seconds in which a boid's yaw follows its turns.
const ROLL_TIME = 0.25;

fn accelerate(me: Focal, acceleration: vec3f) -> vec3f {
  let own = &params[me.species];
  var velocity = me.velocity + acceleration * (*own).timeStep;
  if (HAS_NOISE) {
    var random = randomFor(me, NOISE);
    velocity += inCube(&random) * ((*own).noise * (*own).maxSpeed * sqrt(3.0 * (*own).timeStep));
  }
  let speed = length(velocity);
  if (speed < 1e-15) { return randomHeading(me, LAUNCH) * (*own).minSpeed; }
  return velocity * (clamp(speed, (*own).minSpeed, (*own).maxSpeed) / speed);
}

fn touches(position: vec3f, gap: f32) -> bool {
  let isAtWall = HAS_WALLS && any(abs(position) > world.limit - flattened(vec3f(gap)));
  return isAtWall || (HAS_OBSTACLES && holding(position, gap) != NOBODY);
}

fn travel(me: Focal, boid: ptr<function, Boid>, clearance: f32) {
  let timeStep = params[me.species].timeStep;
  let stride = params[me.species].maxSpeed * timeStep;
  let onward = (*boid).position + (*boid).velocity * timeStep;
  var isTouching: bool;
  if (HAS_OBSTACLES && (clearance <= 1.001 * stride + 2.0 * world.skin || !isInWorld(onward))) {
    isTouching = travelAmongObstacles(boid, timeStep);
  } else {
    (*boid).position = onward;
    isTouching = confine(boid);
  }
  // A boid that is pressed against a surface patters on it. That is all one contact.
  if (((*boid).tag & TOUCHING) == 0u) {
    (*boid).tag |= select(0u, TOUCHING | COLLIDED, isTouching);
  } else if (!isTouching && !touches((*boid).position, stride / 4.0)) {
    (*boid).tag &= ~TOUCHING;
  }
}

fn moved(me: Focal, steering: vec3f, threat: Threat) -> Boid {
  let own = &params[me.species];
  var acceleration = turnFromEdges(me, limited(steering, (*own).maxForce));
  if (HAS_OBSTACLES) { acceleration = swerve(me, threat, acceleration); }
  var boid = sorted[me.index];
  boid.velocity = accelerate(me, acceleration);
  let yaw = cross(me.heading, boid.velocity).y / ((*own).timeStep * (*own).maxSpeed);
  boid.yaw = mix(boid.yaw, yaw, min(1.0, (*own).timeStep / ROLL_TIME));
  travel(me, &boid, -threat.w);
  return boid;
}
