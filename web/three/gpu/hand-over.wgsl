// A canvas is the one thing that WebGL can take from WebGPU, and it has no depth. So its upper half
// gets the colours, and its lower half the alpha and two bytes of depth.

@group(0) @binding(0) var colors: texture_multisampled_2d<f32>;
@group(0) @binding(1) var nearness: texture_multisampled_2d<f32>;

@vertex fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index, index >> 1u) & vec2u(1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment fn handOver(@builtin(position) spot: vec4f) -> @location(0) vec4f {
  let size = textureDimensions(colors);
  let texel = vec2u(spot.xy) % size;
  var color = vec4f();
  var nearest = 1.0;
  for (var sample = 0u; sample < 4u; sample++) {
    color += textureLoad(colors, texel, sample) / 4.0;
    nearest = max(nearest, textureLoad(nearness, texel, sample).r);
  }
  if (u32(spot.y) < size.y) { return vec4f(color.rgb, 1.0); }
  let depth = 255.0 / nearest;
  return vec4f(color.a, floor(depth) / 255.0, fract(depth), 1.0);
}
