// A prefix sum as a tree, a level to a dispatch. It needs no barriers, and no order among workgroups.

fn endOfChildren(index: u32) -> u32 { return min(RADIX * (index + 1u), arrayLength(&lower)); }

@compute @workgroup_size(GROUP) fn sumUp(thread: Thread) {
  let index = indexOf(thread);
  if (index >= arrayLength(&upper)) { return; }
  var sum = Sum();
  for (var child = RADIX * index; child < endOfChildren(index); child++) {
    sum.count += lower[child].count;
    sum.squares += lower[child].squares;
  }
  // Nothing comes before the root.
  if (arrayLength(&upper) == 1u) { sum.count = 0u; }
  upper[index] = sum;
}

@compute @workgroup_size(GROUP) fn spreadDown(thread: Thread) {
  let index = indexOf(thread);
  if (index >= arrayLength(&upper)) { return; }
  var start = upper[index].count;
  for (var child = RADIX * index; child < endOfChildren(index); child++) {
    let count = lower[child].count;
    lower[child].count = start;
    start += count;
  }
}
