#include "io/vtk/pieces.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace isoscope::io::vtk {
namespace {

[[noreturn]] void rejectGap() {
  throw InputError("its pieces leave a gap; save the whole image as one piece");
}

[[noreturn]] void rejectPiece() {
  throw InputError(
      "the data of a piece does not match its extent; copy or download the file again");
}

bool spans(const IndexBox& box, glm::ivec3 at, int axis) {
  return at[axis] >= box.first[axis] && at[axis] < box.first[axis] + box.dims[axis];
}

class JoinedPieces final : public ByteStream {
 public:
  JoinedPieces(std::vector<ArrayPiece> pieces, const IndexBox& whole, std::size_t elementSize,
               const Progress& progress)
      : ByteStream(progress),
        pieces_(std::move(pieces)),
        streams_(pieces_.size()),
        whole_(whole),
        elementSize_(elementSize),
        // Each thread that shared the reading would have its own files open.
        extent_{sizeOfBox(whole), pieces_.size() <= 32} {
    std::uint64_t uncovered = extent_.bytes;
    for (const ArrayPiece& piece : pieces_) {
      const Extent found = piece.open()->remaining();
      if (found.bytes < sizeOfBox(piece.box)) rejectPiece();
      extent_.exact &= found.exact;
      uncovered -= std::min(uncovered, sizeOfBox(piece.box));
    }
    if (uncovered > 0) rejectGap();
  }

 protected:
  Extent extent() const override { return extent_; }

  std::size_t produce(std::span<char> out) override {
    std::size_t size = 0;
    while (size < out.size() && offset_ < extent_.bytes) size += readRun(out.subspan(size));
    if (offset_ == extent_.bytes) closeBefore(whole_.first.z + whole_.dims.z);
    return size;
  }

  std::uint64_t seekAhead(std::uint64_t count) override {
    count = extent_.exact ? std::min(count, extent_.bytes - offset_) : 0;
    offset_ += count;
    return count;
  }

 private:
  std::uint64_t sizeOfBox(const IndexBox& box) const {
    return checkedSize(countOf(box.dims), 1, elementSize_);
  }

  // Up to the end of a piece's row.
  std::size_t readRun(std::span<char> out) {
    const glm::ivec3 at = whole_.first + coordinatesOf(offset_ / elementSize_, whole_.dims);
    if (at.z != slice_) enterSlice(at);
    const auto found = std::ranges::find_if(inSlice_, [&](std::size_t index) {
      return spans(pieces_[index].box, at, 1) && spans(pieces_[index].box, at, 0);
    });
    if (found == inSlice_.end()) rejectGap();
    const IndexBox& box = pieces_[*found].box;
    Stream& stream = streams_[*found];
    if (!stream) stream = pieces_[*found].open();

    const glm::ivec3 within = at - box.first;
    const std::uint64_t part = offset_ % elementSize_;
    stream->skip(flatIndex(within, box.dims) * elementSize_ + part - stream->position());
    out = out.first(std::min(out.size(), (box.dims.x - within.x) * elementSize_ - part));
    if (stream->read(out) < out.size()) rejectPiece();
    offset_ += out.size();
    return out.size();
  }

  void enterSlice(glm::ivec3 at) {
    closeBefore(at.z);
    slice_ = at.z;
    inSlice_.clear();
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      if (spans(pieces_[index].box, at, 2)) inSlice_.push_back(index);
    }
  }

  // Passing the rest of a piece shows whether it has too many values.
  void closeBefore(int slice) {
    for (const std::size_t index : inSlice_) {
      const IndexBox& box = pieces_[index].box;
      Stream& stream = streams_[index];
      if (!stream || box.first.z + box.dims.z > slice) continue;
      stream->skip(kAll);
      if (stream->position() != sizeOfBox(box)) rejectPiece();
      stream.reset();
    }
  }

  std::vector<ArrayPiece> pieces_;
  std::vector<Stream> streams_;
  IndexBox whole_;
  std::size_t elementSize_;
  Extent extent_;
  std::uint64_t offset_ = 0;
  std::optional<int> slice_;
  std::vector<std::size_t> inSlice_;
};

}  // namespace

Stream joinPieces(std::vector<ArrayPiece> pieces, const IndexBox& whole, std::size_t elementSize,
                  const Progress& progress) {
  if (pieces.size() == 1 && pieces[0].box == whole) return pieces[0].open();
  return std::make_unique<JoinedPieces>(std::move(pieces), whole, elementSize, progress);
}

}  // namespace isoscope::io::vtk
