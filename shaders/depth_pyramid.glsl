// The farthest depth in each square tile of the picture, for tiles of 4, 8 ... 64 pixels a side.
layout(std430, binding = 2) restrict buffer Pyramid { float farthest[]; };

const int kPyramidLevels = 5;
const int kFinestTileBits = 2;
// The picture, rounded up to the largest tiles.
uniform ivec2 largestTiles;

// The levels follow each other from the coarsest, each four times the one before.
int placeOfTile(int level, ivec2 tile) {
  int finer = kPyramidLevels - 1 - level;
  int before = largestTiles.x * largestTiles.y * (((1 << 2 * finer) - 1) / 3);
  return before + tile.y * (largestTiles.x << finer) + tile.x;
}
