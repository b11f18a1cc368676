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
  let radii = radiiOf(me);
  let edge = edgeOfSight(me);
  for (var species = 0u; species < speciesCount(); species++) {
    let isMate = isMateOf(me, species);
    let reach = select(rules[me.species].reachAmongOthers, rules[me.species].reach, isMate);
    if (reach == 0.0) { continue; }
    var walk = walkAround(species, me.position, reach);
    while (hasRun(&walk)) {
      let run = takeRun(&walk);
      for (var other = run.x; other < run.y; other++) {
        let offset = shortest(sorted[other].position - me.position);
        let isSeen = (other != me.index) & sees(me, edge, offset, dot(offset, offset));
        addNeighbor(&totals, me, radii, offset, sorted[other].velocity, isSeen, isSeen & isMate);
      }
    }
  }
  return totals;
}

// A hash of both ids breaks a tie, so that no direction is favoured.
struct Listed { squared: f32, index: u32, lot: u32 }

// Nearest first. It has one more than is wanted, which shows whether there is a tie for last place.
alias Shortlist = array<Listed, MOST_NEAREST + 1u>;

// It takes every place in turn, so that the list can stay in registers.
fn insert(list: ptr<function, Shortlist>, found: Listed, breaksTies: bool) {
  var carried = found;
  for (var place = 0u; place <= MOST_NEAREST; place++) {
    let held = (*list)[place];
    let winsTie = breaksTies & (carried.squared == held.squared) & (carried.lot < held.lot);
    if ((carried.squared < held.squared) | winsTie) {
      (*list)[place] = carried;
      carried = held;
    }
  }
}

fn listNearest(me: Focal, radius: f32, breaksTies: bool) -> Shortlist {
  let edge = edgeOfSight(me);
  var list: Shortlist;
  for (var place = 0u; place <= MOST_NEAREST; place++) { list[place] = Listed(radius * radius, NOBODY, 0u); }
  for (var species = 0u; species < speciesCount(); species++) {
    var walk = walkAround(species, me.position, radius);
    while (hasRun(&walk)) {
      let run = takeRun(&walk);
      for (var other = run.x; other < run.y; other++) {
        let offset = shortest(sorted[other].position - me.position);
        let squared = dot(offset, offset);
        if ((squared <= list[MOST_NEAREST].squared) & (other != me.index) & sees(me, edge, offset, squared)) {
          var found = Listed(squared, other, 0u);
          if (breaksTies) { found.lot = scrambled(vec2u(idAt(other), rows[me.row].id)).y; }
          insert(&list, found, breaksTies);
        }
      }
      walk.radiusSquared = list[MOST_NEAREST].squared * 1.0001;
    }
  }
  return list;
}

fn nearest(me: Focal) -> Totals {
  let reach = rules[me.species].reach;
  let wanted = params[me.species].maxNeighbors;
  var list: Shortlist;
  var radius = min(firstRadius(me.species), reach);
  loop {
    list = listNearest(me, radius, false);
    if (list[wanted - 1u].index != NOBODY || radius == reach) { break; }
    radius = min(2.0 * radius, reach);
  }
  if (list[wanted].index != NOBODY && list[wanted].squared == list[wanted - 1u].squared) {
    list = listNearest(me, radius, true);
  }
  var totals = Totals();
  let radii = radiiOf(me);
  for (var place = 0u; place < wanted && list[place].index != NOBODY; place++) {
    let other = sorted[list[place].index];
    let offset = shortest(other.position - me.position);
    addNeighbor(&totals, me, radii, offset, other.velocity, true, isMateOf(me, speciesOf(other)));
  }
  return totals;
}

fn neighborsOf(me: Focal) -> Totals {
  if (HAS_NEAREST && (!HAS_SPECIES || params[me.species].maxNeighbors > 0u)) { return nearest(me); }
  return withinReach(me);
}
