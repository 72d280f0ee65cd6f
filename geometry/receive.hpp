#pragma once

#include <algorithm>
#include <thread>
#include <type_traits>

#include "geometry/backend_on.hpp"
#include "geometry/relay.hpp"

// Backend::receive on any executor. Readers fetch pieces of whole rows, and the survey follows
// them.
namespace isoscope {

/// In place of a staging memory, for an executor whose volumes the host can write, without gaps.
struct NoStaging {};

/// Large enough to hide the cost of a system call and a wait, and small enough to stay in a cache.
inline constexpr std::size_t kPieceBytes = 2 << 20;

/// One thread copies from the page cache more slowly than a good disk or PCIe delivers, and a disk
/// is faster with several requests queued, however few the cores.
inline int readerCount() {
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 4, 8);
}

/// Each reader has one piece of `Staging` memory, whose contents it copies on with its own
/// executor. It waits for that copy, so the piece is resident when the survey hears of it, and the
/// memory is free for the next. Meanwhile the other readers go on.
template <Executor E, class Staging>
SurveyedVolume receiveThrough(const VolumeStream& stream, Progress& progress) {
  constexpr bool kIsStaged = !std::is_same_v<Staging, NoStaging>;
  auto volume = std::make_unique<VolumeOn<E>>(stream.info);
  const SampleArray array = volume->array();
  const glm::ivec3 dims = array.dims;
  const std::size_t pitch = volume->rowBytes();
  const std::size_t width = dims.x * bytesPerSample(array.type);
  const std::int64_t rows = std::int64_t{dims.y} * dims.z;
  const auto pieceRows = std::clamp<std::int64_t>(kPieceBytes / width, 1, rows);

  Relay relay{.pieces = divideRoundingUp(rows, pieceRows)};
  std::vector<VolumeStream::Cursor> cursors{stream.cursor};
  while (stream.anotherCursor &&
         std::ssize(cursors) < std::min<std::int64_t>(readerCount(), relay.pieces)) {
    cursors.push_back(stream.anotherCursor());
  }
  relay.fetchers = static_cast<int>(cursors.size());

  Array<std::byte, std::conditional_t<kIsStaged, Staging, HostMemory>> staging;
  if (kIsStaged) staging.reset(cursors.size() * pieceRows * width, "reading the volume");
  relay.fetch = [&](int reader, std::int64_t piece) {
    progress.throwIfCancelled();
    const std::int64_t first = piece * pieceRows;
    const std::size_t count = std::min(pieceRows, rows - first);
    std::byte* resident = static_cast<std::byte*>(array.data) + first * pitch;
    std::byte* landing = kIsStaged ? &staging[reader * pieceRows * width] : resident;
    cursors[reader](first * dims.x, {landing, count * width});
    if (!kIsStaged) return;
    E executor;
    executor.copyRows(resident, pitch, landing, width, width, count);
    executor.finish();
  };

  Survey<E> survey{array};
  for (int end = survey.slabSlices(); end < dims.z; end += survey.slabSlices()) {
    relay.marks.push_back(divideRoundingUp(std::int64_t{end} * dims.y, pieceRows));
  }
  relay.follow = [&] { survey.readNextSlab(); };
  relay.run();

  Statistics statistics = volume->complete(survey, progress);
  return {std::move(volume), std::move(statistics)};
}

}  // namespace isoscope
