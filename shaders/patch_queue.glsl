// The patches that one round draws of one surface. render/patch_queue.cpp has the same layout.

// OpenGL's indirect command.
struct Draw {
  uint corners;
  uint instances;
  uint firstCorner;
  uint baseVertex;
  uint firstTriangle;  // as the base instance
};

layout(std430, binding = 0) restrict buffer Queue {
  // The dispatch for the patches of small triangles.
  uint groups[3];
  uint smallCount;
  uint largeCount;
  // Those of large triangles from the front, the others from the back.
  Draw draws[];
} queue;

uniform uint patchCount;

uint placeOfSmall(uint number) { return patchCount - 1u - number; }
