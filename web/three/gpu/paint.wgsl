// Draws creatures and specks as the stage's own material would.

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) color: vec4f,
  @location(1) place: vec3f,
  @location(2) normal: vec3f,
  @location(3) depth: f32,
}

struct Fragment {
  @location(0) color: vec4f,
  // The inverse of its depth as a share of the farthest. Blending keeps the largest.
  @location(1) nearness: vec4f,
}

fn cornerAt(place: vec3f, color: vec4f, normal: vec3f) -> Corner {
  let seen = stage.view * vec4f(place, 1.0);
  let clip = stage.projection * seen;
  // The camera is WebGL's, whose depths begin at -1.
  return Corner(vec4f(clip.xy, (clip.z + clip.w) / 2.0, clip.w), color, place, normal, -seen.z);
}

// As in three, fog and blending come after the conversion to sRGB.
fn fragmentOf(corner: Corner, linear: vec3f) -> Fragment {
  let encoded = select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, linear * 12.92, linear <= vec3f(0.0031308));
  let fog = saturate((corner.depth - stage.fogNear) / (stage.fogFar - stage.fogNear));
  let color = mix(saturate(encoded), stage.fog, fog * fog * (3.0 - 2.0 * fog));
  return Fragment(vec4f(color, 1.0) * corner.color.a, vec4f(min(stage.far / corner.depth, 6e4)));
}

@vertex fn creature(
  @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) shade: vec3f,
  @location(3) side: vec4f, @location(4) up: vec4f, @location(5) ahead: vec4f, @location(6) place: vec4f,
  @location(7) tint: vec4f, @location(8) sway: vec4f, @location(9) flap: vec4f,
) -> Corner {
  let frame = mat3x3f(side.xyz, up.xyz, ahead.xyz);
  let tail = 0.5 - position.z;
  let wing = abs(position.x);
  let swayed = (0.12 + tail * tail) * sin(sway.w - 5.0 * tail);
  let flapped = mix(0.2, sin(sway.w - 1.5 * wing), flap.w);
  let bend = sway.xyz * swayed + flap.xyz * (flapped * wing);
  let tilt = length(flap.xyz) / length(up.xyz) * flapped * sign(position.x) * normal.y;
  return cornerAt(place.xyz + frame * position + bend, vec4f(tint.rgb * shade, 1.0), frame * (normal - vec3f(tilt, 0.0, 0.0)));
}

@fragment fn skin(corner: Corner, @builtin(front_facing) isFront: bool) -> Fragment {
  let normal = unit(corner.normal) * select(-1.0, 1.0, isFront);
  let sun = stage.sun * saturate(dot(normal, stage.toSun));
  let around = mix(stage.ground, stage.sky, 0.5 + 0.5 * normal.y);
  let halfway = unit(stage.toSun + unit(stage.eye - corner.place));
  let gloss = 0.48 * pow(max(dot(normal, halfway), 1e-6), 40.0);
  return fragmentOf(corner, corner.color.rgb * (sun + around) + sun * gloss);
}

@vertex fn speck(@location(0) place: vec3f, @location(1) color: vec4f) -> Corner {
  var corner = cornerAt(place, color, vec3f());
  if (color.a == 0.0) { corner.clip = vec4f(2.0, 2.0, 2.0, 1.0); }
  return corner;
}

@fragment fn dust(corner: Corner) -> Fragment { return fragmentOf(corner, corner.color.rgb * stage.mean); }
