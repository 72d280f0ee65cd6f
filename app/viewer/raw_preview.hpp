#pragma once

#include <memory>
#include <optional>
#include <string>

#include "io/raw.hpp"
#include "render/image_texture.hpp"
#include "scene/worker.hpp"

namespace isoscope {

/// One slice of a raw file and its slider. Slices are read in the background.
class RawPreview {
 public:
  /// `wake` is called, from another thread, when there is a new slice to draw.
  explicit RawPreview(void (*wake)()) : reader_(wake) {}

  /// Forgets the file.
  void reset();
  /// In a square of `side`. Without a layout, the last picture stays.
  void draw(const std::shared_ptr<const io::RawQuestion>& question,
            const std::optional<io::RawLayout>& layout, glm::dvec3 spacing, float side);

 private:
  struct Slice {
    io::RawLayout layout;
    int index = 0;

    bool operator==(const Slice&) const = default;
  };

  void read(const std::shared_ptr<const io::RawQuestion>& question, Slice slice);
  void drawPicture(glm::dvec3 spacing, float side) const;

  /// Of the way through the slices, so that it holds while a size is typed.
  double depth_ = 0.5;
  std::optional<Slice> asked_;
  std::optional<Slice> shown_;
  std::string failure_;
  ImageTexture texture_;
  Worker reader_;
};

}  // namespace isoscope
