// From index space to view space, and to the picture. View space is that of gbuffer.glsl.

// A point of index space near the pivot. Taking it off first keeps close-ups steady in float.
uniform vec3 anchor;
uniform mat4x3 anchoredToView;
uniform mat3 normalToView;
// Gives x and y in pixels from the picture's centre, both times z, which is the distance ahead.
uniform mat4x3 anchoredToPicture;
uniform ivec2 size;
uniform float nearPlane;
// The width of a pixel at distance 1.
uniform float pixelPitch;

vec3 toView(vec3 position) { return anchoredToView * vec4(position - anchor, 1); }

// Spelt out, so that every shader gets the same bits for a vertex.
vec3 toPicture(vec3 position) {
  precise vec3 from = position - anchor;
  precise vec3 point =
      fma(anchoredToPicture[0], from.xxx,
          fma(anchoredToPicture[1], from.yyy,
              fma(anchoredToPicture[2], from.zzz, anchoredToPicture[3])));
  return point;
}

// Reversed depth with no far plane.
vec4 toClip(vec3 point) { return vec4(point.xy * 2 / size, nearPlane, point.z); }
