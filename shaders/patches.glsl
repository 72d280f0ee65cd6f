// As in core/patch.hpp.
struct Patch {
  float low[3];
  float high[3];
  float triangleSize;
  uint firstTriangle;
  uint triangleCount;
};
