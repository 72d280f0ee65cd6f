#include "io/meshes/zip_writer.hpp"

namespace isoscope::io {
namespace {

using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;

constexpr U16 kVersion = 20;
constexpr U16 kVersion64 = 45;
constexpr U16 kSizesFollow = 8;
constexpr U16 kDeflate = 8;
// 1 January 1980, so that the same mesh gives the same bytes.
constexpr U32 kTimeAndDate = 0x00210000;
constexpr U16 kZip64Field = 1;
constexpr U32 kSeeZip64Field = 0xFFFFFFFF;

template <class... Values>
std::string zipRecord(std::string_view signature, const Values&... values) {
  std::string bytes((sizeof values + ...), 0);
  putBinary(bytes.data(), values...);
  return std::string{signature} + bytes;
}

}  // namespace

void ZipWriter::add(std::string_view name, const std::function<void()>& writeContent) {
  const U16 version = zip64_ ? kVersion64 : kVersion;
  const auto nameSize = static_cast<U16>(name.size());
  const auto narrow = [&](U64 value) { return zip64_ ? kSeeZip64Field : static_cast<U32>(value); };
  const U64 offset = out_.position();

  std::string extra = zip64_ ? zipRecord("", kZip64Field, U16{16}, U64{0}, U64{0}) : "";
  out_.write(zipRecord("PK\3\4", version, kSizesFollow, kDeflate, kTimeAndDate, /*crc*/ U32{0},
                       narrow(0), narrow(0), nameSize, static_cast<U16>(extra.size())) +
             std::string{name} + extra);
  out_.beginDeflating();
  writeContent();
  const auto [crc, size, packedSize] = out_.endDeflating();
  out_.write(zip64_ ? zipRecord("PK\7\10", crc, packedSize, size)
                    : zipRecord("PK\7\10", crc, narrow(packedSize), narrow(size)));

  if (zip64_) extra = zipRecord("", kZip64Field, U16{24}, size, packedSize, offset);
  directory_ += zipRecord("PK\1\2", version, version, kSizesFollow, kDeflate, kTimeAndDate, crc,
                          narrow(packedSize), narrow(size), nameSize,
                          static_cast<U16>(extra.size()), /*comment*/ U16{0}, /*disk*/ U16{0},
                          /*attributes*/ U16{0}, U32{0}, narrow(offset)) +
                std::string{name} + extra;
  ++entries_;
}

void ZipWriter::finish() {
  const U64 offset = out_.position();
  const U64 size = directory_.size();
  out_.write(directory_);
  if (zip64_) {
    out_.write(zipRecord("PK\6\6", /*bytes that follow*/ U64{44}, kVersion64, kVersion64,
                         /*disks*/ U32{0}, U32{0}, U64{entries_}, U64{entries_}, size, offset) +
               zipRecord("PK\6\7", /*disk*/ U32{0}, offset + size, /*disks*/ U32{1}));
  }
  out_.write(zipRecord("PK\5\6", /*disks*/ U16{0}, U16{0}, entries_, entries_,
                       static_cast<U32>(size), zip64_ ? kSeeZip64Field : static_cast<U32>(offset),
                       /*comment*/ U16{0}));
}

}  // namespace isoscope::io
