// Finds the neighbours that count: all that a boid sees, or only the nearest of them.

// The cosine of half the field of view, squared and with its sign. A boid at rest sees all round.
fn edgeOfSight(me: Focal) -> f32 {
  return select(rules[me.species].edgeOfSight, -2.0, all(me.heading == vec3f()));
}

fn sees(me: Focal, edge: f32, offset: vec3f, squared: f32) -> bool {
  let ahead = dot(offset, me.heading);
  return !HAS_BLIND_SPOT || ahead * abs(ahead) >= edge * squared;
}

fn isMateOf(me: Focal, species: u32) -> bool {
  return !HAS_SPECIES || includes(rules[me.species].mates, species);
}

fn withinReach(me: Focal) -> Totals {
  var totals = Totals();
  let edge = edgeOfSight(me);
  for (var species = 0u; species < speciesCount(); species++) {
    let isMate = isMateOf(me, species);
    let reach = select(rules[me.species].reachAmongOthers, rules[me.species].reach, isMate);
    if (reach == 0.0) { continue; }
    var walk = walkAround(species, me.position, reach);
    while (nextRun(&walk)) {
      for (var other = walk.first; other < walk.end; other++) {
        let offset = shortest(sorted[other].position - me.position);
        let squared = dot(offset, offset);
        if ((squared < reach * reach) & (other != me.index) & sees(me, edge, offset, squared)) {
          addNeighbor(&totals, me, other, offset, isMate);
        }
      }
    }
  }
  return totals;
}

struct Candidate { squared: f32, index: u32 }

// A hash of both ids breaks a tie, so that no direction is favoured.
fn isBefore(a: Candidate, b: Candidate, me: Focal) -> bool {
  if (a.squared != b.squared) { return a.squared < b.squared; }
  let own = rows[me.row].id;
  let lotOfA = scrambled(vec2u(rows[rowOf(sorted[a.index])].id, own));
  let lotOfB = scrambled(vec2u(rows[rowOf(sorted[b.index])].id, own));
  return select(lotOfA.y < lotOfB.y, lotOfA.x < lotOfB.x, lotOfA.y == lotOfB.y);
}

// Nearest first.
var<private> shortlist: array<Candidate, MOST_NEAREST>;

// Returns the new size of the list.
fn insert(candidate: Candidate, size: u32, me: Focal) -> u32 {
  let wanted = params[me.species].maxNeighbors;
  var place = size;
  for (; place > 0u && isBefore(candidate, shortlist[place - 1u], me); place--) {
    if (place < wanted) { shortlist[place] = shortlist[place - 1u]; }
  }
  if (place < wanted) { shortlist[place] = candidate; }
  return min(size + 1u, wanted);
}

fn listNearest(me: Focal, radius: f32) -> u32 {
  let edge = edgeOfSight(me);
  var size = 0u;
  var bound = radius * radius;
  for (var species = 0u; species < speciesCount(); species++) {
    var walk = walkAround(species, me.position, radius);
    while (nextRun(&walk)) {
      for (var other = walk.first; other < walk.end; other++) {
        let offset = shortest(sorted[other].position - me.position);
        let squared = dot(offset, offset);
        if ((squared < bound) & (other != me.index) & sees(me, edge, offset, squared)) {
          size = insert(Candidate(squared, other), size, me);
          // A little further, so that a tie is still heard.
          if (size == params[me.species].maxNeighbors) { bound = min(bound, shortlist[size - 1u].squared * 1.000001 + 1e-30); }
        }
      }
      walk.radiusSquared = bound * 1.0001;
    }
  }
  return size;
}

fn nearest(me: Focal) -> Totals {
  let reach = rules[me.species].reach;
  var size: u32;
  for (var radius = firstRadius(me.species); ; radius *= 2.0) {
    size = listNearest(me, min(radius, reach));
    if (size == params[me.species].maxNeighbors || radius >= reach) { break; }
  }
  var totals = Totals();
  for (var place = 0u; place < size; place++) {
    let index = shortlist[place].index;
    let other = sorted[index];
    addNeighbor(&totals, me, index, shortest(other.position - me.position), isMateOf(me, speciesOf(other)));
  }
  return totals;
}

fn neighborsOf(me: Focal) -> Totals {
  if (HAS_NEAREST && (!HAS_SPECIES || params[me.species].maxNeighbors > 0u)) { return nearest(me); }
  return withinReach(me);
}
