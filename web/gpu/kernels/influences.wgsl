// Points and paths: cpp/core/step/influences.cpp and path.cpp. The winds come added up.

fn pointAt(path: Influence, distance: f32, start: u32) -> vec3f {
  var along = distance;
  var at = start;
  if (along > path.length && path.loops != 0u) {
    along -= path.length;
    at = path.firstSegment;
  }
  while (at + 1u < path.endSegment && segments[at].along + segments[at].halfLength < along) { at++; }
  return segments[at].middle + segments[at].direction * (min(along, path.length) - segments[at].along);
}

fn wayFrom(path: Influence, position: vec3f) -> vec3f {
  var toPath = vec3f(1e15);
  var closest = 0u;
  var past = 0.0;
  for (var at = path.firstSegment; at < path.endSegment; at++) {
    let segment = segments[at];
    let offset = shortest(position - segment.middle);
    let onSegment = clamp(dot(offset, segment.direction), -segment.halfLength, segment.halfLength);
    let gap = segment.direction * onSegment - offset;
    if (dot(gap, gap) >= dot(toPath, toPath)) { continue; }
    toPath = gap;
    closest = at;
    past = onSegment;
  }
  let along = segments[closest].along + past;
  let isAtEnd = path.loops == 0u && closest + 1u == path.endSegment && past == segments[closest].halfLength;
  let lead = min(path.radius, path.length / 4.0);
  let onward = unit(pointAt(path, along + lead, closest) - pointAt(path, along, closest));
  let pull = max(0.0, 2.0 * length(toPath) / path.radius - 1.0);
  return unit(select(onward, vec3f(), isAtEnd) + unit(toPath) * pull);
}

// Their weighted steers. The first point that has the boid within reach becomes its catcher.
fn influence(me: Focal, catcher: ptr<function, u32>) -> vec3f {
  let maxSpeed = params[me.species].maxSpeed;
  var sum = slice.winds[me.species].xyz / maxSpeed;
  for (var index = 0u; index < world.influences; index++) {
    let one = influences[index];
    if (!includes(one.species, me.species)) { continue; }
    if (one.endSegment > 0u) {
      sum += (wayFrom(one, me.position) * cruiseSpeedOf(me) - me.velocity) * (one.weight / maxSpeed);
      continue;
    }
    sum += toward(one.position, one.radius, me) * one.weight;
    if (*catcher == NOBODY && length(shortest(one.position - me.position)) < one.catchRadius) {
      *catcher = BY_INFLUENCE | index;
    }
  }
  return sum;
}
