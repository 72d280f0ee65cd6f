#include "render/compute_rasteriser.hpp"

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <limits>

#include "core/patch.hpp"
#include "render/frame.hpp"
#include "render/hardware_drawing.hpp"
#include "shaders/sources.hpp"

namespace isoscope {
namespace {

// The storage bindings of visibility.glsl, depth_pyramid.glsl and cull_patches.comp.
constexpr GLuint kVisibilityBinding = 1;
constexpr GLuint kPyramidBinding = 2;
constexpr GLuint kPatchBinding = 3;
constexpr GLuint kDeferredBinding = 4;

constexpr int kLargestTile = 64;
constexpr std::uint64_t kTilesInLargest = 1 + 4 + 16 + 64 + 256;

glm::ivec2 largestTiles(glm::ivec2 size) { return (size + kLargestTile - 1) / kLargestTile; }

std::uint64_t areaOf(glm::ivec2 size) { return static_cast<std::uint64_t>(size.x) * size.y; }

// In rows, as a device may take only 65,535 groups along an axis.
void dispatchGroups(std::uint32_t groups) {
  constexpr std::uint32_t kLongestRow = 1 << 15;
  const std::uint32_t rows = divideRoundingUp(groups, kLongestRow);
  glDispatchCompute(divideRoundingUp(groups, rows), rows, 1);
}

void bindPatches(GLuint binding, const MeshBuffers& mesh) {
  glBindBufferRange(GL_SHADER_STORAGE_BUFFER, binding, mesh.patchBuffer(), 0,
                    static_cast<GLsizeiptr>(mesh.patchCount() * sizeof(Patch)));
}

}  // namespace

ComputeRasteriser::ComputeRasteriser(const ComputeLimits& limits)
    : limits_(limits), numbersOfLarge_(GL_R32UI), depths_(GL_R32F) {}

bool ComputeRasteriser::canDraw(const Stage& stage, glm::ivec2 size) const {
  // An indirect draw counts corners in 32 bits.
  constexpr std::uint64_t kMostTriangles = std::numeric_limits<std::uint32_t>::max() / 3;
  const auto fits = [this](const DrawnSurface& surface) {
    return surface.triangleCount() == 0 ||
           (std::cmp_less_equal(MeshBlocks{*surface.mesh, limits_}.bindingCount(),
                                limits_.blocks) &&
            surface.mesh->patchCount() * sizeof(Patch) <= limits_.blockBytes);
  };
  return limits_.indirectDraws && areaOf(size) * sizeof(std::uint64_t) <= limits_.blockBytes &&
         stage.triangleCount() > 0 && stage.triangleCount() <= kMostTriangles &&
         std::ranges::all_of(stage.surfaces, fits);
}

const Texture& ComputeRasteriser::draw(const Stage& stage, const Frame& frame, GlStages& stages) {
  stages.begin("cull");
  const Projection projection{stage, frame.size()};
  prepare(stage, frame.size());
  visibility_.bindTo(kVisibilityBinding);
  for (const int round : {0, 1}) {
    if (round == 1) {
      stages.begin("cull");
      buildPyramid(frame);
    }
    cull(round, projection, stage.culls);
    stages.begin("small");
    drawSmall(round, projection, false);
    stages.begin("large");
    drawLarge(round, projection, frame);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
  }
  earlier_ = projection;
  if (!limits_.wideAtomics) {
    stages.begin("small");
    for (const int round : {0, 1}) drawSmall(round, projection, true);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
  }
  stages.begin("resolve");
  resolve(stage.look, projection, frame);
  glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, limits_.blocks, nullptr);
  glUseProgram(0);
  return depths_;
}

DrawnTriangles ComputeRasteriser::drawnTriangles() const {
  DrawnTriangles total;
  for (const Scratch& scratch : scratch_) {
    for (const PatchQueue& queue : scratch.queues) queue.addTo(total);
  }
  return total;
}

const Program& ComputeRasteriser::program(const shaders::Source& source, Macros macros) {
  const Program& found = programs_.try_emplace({source.name, macros}, source, macros).first->second;
  found.use();
  return found;
}

void ComputeRasteriser::prepare(const Stage& stage, glm::ivec2 size) {
  if (size != depths_.size()) visibility_ = {};  // that of a screenshot is huge
  visibility_.reserve(areaOf(size) * sizeof(std::uint64_t));
  pyramid_.reserve(areaOf(largestTiles(size)) * kTilesInLargest * sizeof(float));
  numbersOfLarge_.resize(size);
  depths_.resize(size);

  items_.clear();
  std::uint32_t firstNumber = 0;
  for (const DrawnSurface& surface : stage.surfaces) {
    if (surface.triangleCount() == 0) continue;
    items_.push_back({&surface,
                      static_cast<std::size_t>(&surface - stage.surfaces.data()),
                      {*surface.mesh, limits_},
                      firstNumber});
    firstNumber += static_cast<std::uint32_t>(surface.triangleCount());
  }
  scratch_.resize(items_.size());
  for (std::size_t index = 0; index < items_.size(); ++index) {
    const MeshBuffers& mesh = *items_[index].surface->mesh;
    for (PatchQueue& queue : scratch_[index].queues) queue.reset(mesh.patchCount());
    scratch_[index].deferred.reserve(mesh.patchCount() * sizeof(GLuint));
    if (mesh.lacksPatches()) findPatches(items_[index]);
  }
}

void ComputeRasteriser::findPatches(const Item& item) {
  const MeshBuffers& mesh = *item.surface->mesh;
  const Program& find = program(shaders::kFindPatchesComp, item.blocks.macros());
  find.set("patchCount", mesh.patchCount());
  find.set("triangleCount", static_cast<unsigned>(mesh.counts().triangles));
  find.set("runLength", MeshBuffers::kRunLength);
  bindPatches(0, mesh);
  item.blocks.bind();
  dispatchGroups(mesh.patchCount());
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
  mesh.notePatchesFound();
}

void ComputeRasteriser::cull(int round, const Projection& projection, bool culls) {
  constexpr std::uint32_t kGroupSize = 128;
  const Program& cull = program(shaders::kCullPatchesComp);
  projection.describeTo(cull);
  const Projection& earlier = earlier_ ? *earlier_ : projection;
  cull.set("earlierAnchor", earlier.anchor);
  cull.set("earlierToPicture", earlier.anchoredToPicture);
  cull.set("isFirstRound", static_cast<int>(round == 0));
  cull.set("culls", static_cast<int>(culls));
  cull.set("pixelsPerSize", projection.pixelsPerSize());
  cull.set("largestTiles", largestTiles(projection.size));
  pyramid_.bindTo(kPyramidBinding);
  for (std::size_t index = 0; index < items_.size(); ++index) {
    const MeshBuffers& mesh = *items_[index].surface->mesh;
    projection.favourSurface(items_[index].placeOnStage, cull);
    cull.set("patchCount", mesh.patchCount());
    scratch_[index].queues.at(round).bind();
    scratch_[index].deferred.bindTo(kDeferredBinding);
    bindPatches(kPatchBinding, mesh);
    dispatchGroups(divideRoundingUp(mesh.patchCount(), kGroupSize));
  }
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

void ComputeRasteriser::drawSmall(int round, const Projection& projection, bool depthsAreFinal) {
  for (std::size_t index = 0; index < items_.size(); ++index) {
    const Item& item = items_[index];
    Macros macros = item.blocks.macros();
    macros.push_back(fmt::format("SUBPIXEL_BITS {}", limits_.subpixelBits));
    if (limits_.wideAtomics) macros.emplace_back("WIDE_ATOMICS");
    const Program& small = program(shaders::kSmallTrianglesComp, std::move(macros));
    projection.describeTo(small);
    projection.favourSurface(item.placeOnStage, small);
    small.set("patchCount", item.surface->mesh->patchCount());
    small.set("firstNumber", item.firstNumber);
    small.set("depthsAreFinal", static_cast<int>(depthsAreFinal));
    item.blocks.bind();
    scratch_[index].queues.at(round).bind();
    scratch_[index].queues.at(round).dispatchSmall();
  }
}

void ComputeRasteriser::drawLarge(int round, const Projection& projection, const Frame& frame) {
  if (!largeTriangles_) {
    largeTriangles_.emplace(shaders::kLargeTrianglesVert, shaders::kLargeTrianglesFrag,
                            Macros{fmt::format("SUBPIXEL_BITS {}", limits_.subpixelBits)});
  }
  const DrawingInto target{frame.depths, numbersOfLarge_, projection.isMirrored};
  if (round == 0) target.clearDepths();
  largeTriangles_->use();
  projection.describeTo(*largeTriangles_);
  for (std::size_t index = 0; index < items_.size(); ++index) {
    projection.favourSurface(items_[index].placeOnStage, *largeTriangles_);
    largeTriangles_->set("firstNumber", items_[index].firstNumber);
    const GlObject array = vertexArrayOf(*items_[index].surface->mesh);
    glBindVertexArray(array.name());
    scratch_[index].queues.at(round).drawLarge();
  }
}

void ComputeRasteriser::buildPyramid(const Frame& frame) {
  const Program& build = program(shaders::kDepthPyramidComp);
  const glm::ivec2 tiles = largestTiles(frame.size());
  build.set("size", frame.size());
  build.set("largestTiles", tiles);
  pyramid_.bindTo(kPyramidBinding);
  bindTextures({&frame.depths});
  glDispatchCompute(tiles.x, tiles.y, 1);
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
  glBindTextures(0, 1, nullptr);
}

void ComputeRasteriser::resolve(const Look& look, const Projection& projection,
                                const Frame& frame) {
  for (const Item& item : items_) {
    const Program& resolve = program(shaders::kResolveComp, item.blocks.macros());
    projection.describeTo(resolve);
    describeColours(item.surface->colours, resolve);
    resolve.set("supersample", static_cast<float>(frame.supersample));
    resolve.set("firstNumber", item.firstNumber);
    resolve.set("triangleCount", static_cast<unsigned>(item.surface->triangleCount()));
    resolve.set("isLastSurface", static_cast<int>(&item == &items_.back()));
    resolve.set("isMirrored", static_cast<int>(projection.isMirrored));
    resolve.set("isFlat", static_cast<int>(look.shading == Shading::Flat));
    resolve.set("isWireframe", static_cast<int>(look.shading == Shading::Wireframe));
    item.blocks.bind();
    glBindImageTexture(1, frame.surfaces.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY,
                       frame.surfaces.format());
    resolve.fill(depths_, {&frame.depths, &numbersOfLarge_});
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
  }
  glBindImageTextures(1, 1, nullptr);
}

}  // namespace isoscope
