#include "io/dicom/pixel_layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace isoscope::io::dicom {
namespace {

bool isAmong(std::string_view word, std::string_view words) {
  return std::ranges::count(splitWords(words), word) > 0;
}

std::optional<Codec> codecOf(std::string_view syntax) {
  constexpr std::string_view kRoot = "1.2.840.10008.1.2";
  if (syntax.empty() || syntax == kRoot) return Codec::None;
  if (!syntax.starts_with(kRoot)) return std::nullopt;
  syntax.remove_prefix(kRoot.size());
  if (isAmong(syntax, ".1 .1.99 .2")) return Codec::None;
  if (syntax == ".5") return Codec::Rle;
  if (isAmong(syntax, ".4.50 .4.51 .4.53 .4.55 .4.57 .4.70")) return Codec::Jpeg;
  if (isAmong(syntax, ".4.80 .4.81")) return Codec::JpegLs;
  if (isAmong(syntax, ".4.90 .4.91 .4.201 .4.202 .4.203")) return Codec::Jpeg2000;
  return std::nullopt;
}

std::optional<Colour> colourOf(const Attributes& common, const PixelData& pixels) {
  const std::string_view name = common.text(Tag::Photometric);
  const int samples = common.wordOr(Tag::SamplesPerPixel, 1);
  if (samples == 1 && (name.empty() || name.starts_with("MONOCHROME") || hasPalette(common)))
    return Colour::Grey;
  if (samples != 3) return std::nullopt;
  // JPEG 2000 undoes its own colour transforms, and JPEG its subsampling.
  if (name == "RGB" || (pixels.encapsulated && isAmong(name, "YBR_ICT YBR_RCT")))
    return Colour::Rgb;
  if (name == "YBR_FULL") return Colour::Ybr;
  if (name == "YBR_FULL_422") return pixels.encapsulated ? Colour::Ybr : Colour::Ybr422;
  return std::nullopt;
}

std::vector<std::vector<ByteRange>> groupFragments(const PixelData& pixels, std::size_t count) {
  std::vector<std::vector<ByteRange>> frames;
  for (const Fragment& fragment : pixels.fragments) {
    bool starts = frames.empty() || pixels.fragments.size() == count;
    if (!starts && count > 1) {
      const std::uint64_t offset = fragment.range.offset - pixels.fragments[0].range.offset;
      starts = pixels.frameOffsets.size() == count
                   ? frames.size() < count && offset == pixels.frameOffsets[frames.size()]
                   : fragment.startsCodestream;
    }
    if (starts) frames.emplace_back();
    frames.back().push_back(fragment.range);
  }
  return frames;
}

}  // namespace

bool hasPalette(const Attributes& common) {
  return common.text(Tag::Photometric) == "PALETTE COLOR";
}

PixelFormat describePixels(const DataSet& set, const PixelData& pixels) {
  const Attributes& common = set.common;
  PixelFormat format{.columns = common.wordOr(Tag::Columns, 0),
                     .rows = common.wordOr(Tag::Rows, 0),
                     .bitsAllocated = common.wordOr(Tag::BitsAllocated, 0),
                     .colour = colourOf(common, pixels).value_or(Colour::Grey),
                     .isSigned = common.wordOr(Tag::PixelRepresentation, 0) != 0,
                     .floating = pixels.floating};
  format.bitsStored = common.wordOr(Tag::BitsStored, format.bitsAllocated);
  if (format.pixelCount() == 0) throwDamaged("states no rows or no columns");
  if (format.bitsStored < 1 || format.bitsStored > format.bitsAllocated) {
    throwDamaged(
        fmt::format("states {} bits stored in {}", format.bitsStored, format.bitsAllocated));
  }
  if (pixels.encapsulated) {
    format.codec = codecOf(common.text(Tag::TransferSyntax)).value_or(Codec::None);
    return format;
  }
  const int highBit = common.wordOr(Tag::HighBit, 0);
  if (highBit < format.bitsAllocated) format.lowBit = std::max(highBit + 1 - format.bitsStored, 0);
  format.planar = common.wordOr(Tag::PlanarConfiguration, 0) != 0;
  format.bigEndian = set.bigEndian;
  return format;
}

std::string whyNotRead(const DataSet& set, const PixelData& pixels, const PixelFormat& format) {
  const auto refusal = [](std::string_view what, std::string_view tool) {
    return fmt::format("has {}, which is not read; convert it with a tool such as {}", what, tool);
  };
  const std::string_view syntax = set.common.text(Tag::TransferSyntax);
  const std::optional<Codec> codec = codecOf(syntax);
  if (!codec) {
    const bool isUid = syntax.find_first_not_of("0123456789.") == std::string_view::npos;
    return refusal(fmt::format("the transfer syntax {}", isUid ? syntax.substr(0, 64) : "?"),
                   "gdcmconv --raw");
  }
  if (pixels.encapsulated != (codec != Codec::None)) {
    throwDamaged("has pixel data that contradicts its transfer syntax");
  }
  if (hasPalette(set.common) && (format.floating || set.common.bytes(Tag::RedTable).empty())) {
    return refusal("a segmented or missing palette", "gdcmconv --apply-lut");
  }
  if (!colourOf(set.common, pixels) ||
      (format.colour != Colour::Grey && (format.isSigned || format.floating)) ||
      (format.colour == Colour::Ybr422 && format.columns % 2 != 0)) {
    return refusal("a rare colour model", "dcm2niix");
  }
  const int bits = format.bitsAllocated;
  if (format.floating ? bits != 32 && bits != 64 : bits != 8 && bits != 16 && bits != 32) {
    return refusal(fmt::format("a depth of {} bits", bits), "dcm2niix");
  }
  if (format.bigEndian && bits == 8 && pixels.inWords) {
    return refusal("8-bit data in big-endian words", "gdcmconv --raw");
  }
  return {};
}

std::vector<std::vector<ByteRange>> locateFrames(const PixelData& pixels, const PixelFormat& format,
                                                 std::size_t count) {
  std::vector<std::vector<ByteRange>> frames;
  if (pixels.encapsulated) {
    frames = groupFragments(pixels, count);
    if (frames.size() != count) {
      throwDamaged(fmt::format("holds {} of its {} frames", frames.size(), count));
    }
    return frames;
  }
  const std::uint64_t size = format.frameBytes();
  if (pixels.native.size < size * count) {
    throwDamaged(fmt::format("has {} bytes of pixel data where {} are needed",
                             formatCount(pixels.native.size), formatCount(size * count)));
  }
  for (std::size_t index = 0; index < count; ++index) {
    frames.push_back({{pixels.native.offset + index * size, size}});
  }
  return frames;
}

}  // namespace isoscope::io::dicom
