// isoscope-dicom: decodes compressed frames with GDCM for the process that started it. Whatever
// goes wrong ends this process, which is how the other learns of it.

#include <gdcmJPEG2000Codec.h>
#include <gdcmJPEGCodec.h>
#include <gdcmJPEGLSCodec.h>
#include <gdcmRLECodec.h>
#include <gdcmSequenceOfFragments.h>
#include <gdcmTrace.h>
#include <gdcmTransferSyntax.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <sstream>

#include "io/dicom/pixel_format.hpp"

namespace isoscope::io::dicom {
namespace {

void require(bool condition) {
  if (!condition) _exit(1);
}

bool receiveAll(void* out, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = recv(STDIN_FILENO, static_cast<char*>(out) + done, size - done, 0);
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

void sendAll(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(STDIN_FILENO, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    require(count > 0);
    bytes.remove_prefix(count);
  }
}

// A damaged codestream can ask for any amount. AddressSanitizer's own reserve is beyond any limit.
void limitMemory([[maybe_unused]] const DecodeRequest& request) {
#ifndef __SANITIZE_ADDRESS__
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min<rlim_t>(
      limit.rlim_max, (256 << 20) + 32 * request.format.frameBytes() + 8 * request.size);
  setrlimit(RLIMIT_DATA, &limit);
#endif
}

// libjpeg makes up the pixels that it cannot decode, and says so only on standard error.
bool jpegLostPixels() {
  std::array<char, 4096> buffer{};
  const ssize_t size = pread(STDERR_FILENO, buffer.data(), buffer.size(), 0);
  if (size <= 0) return false;
  require(ftruncate(STDERR_FILENO, 0) == 0 && lseek(STDERR_FILENO, 0, SEEK_SET) == 0);
  const std::string_view said(buffer.data(), size);
  return std::ranges::any_of(
      std::array{"remature end", "bad Huffman", "instead of RST"},
      [&](const char* fault) { return said.find(fault) != std::string_view::npos; });
}

void configure(gdcm::ImageCodec& codec, const PixelFormat& format) {
  using Model = gdcm::PhotometricInterpretation;
  const auto word = [](int value) { return static_cast<unsigned short>(value); };
  const Model colour = format.colour == Colour::Rgb ? Model::RGB : Model::YBR_FULL;
  codec.SetNumberOfDimensions(2);
  codec.SetDimensions(
      {static_cast<unsigned>(format.columns), static_cast<unsigned>(format.rows), 1});
  codec.SetPlanarConfiguration(0);
  codec.SetPhotometricInterpretation(format.colour == Colour::Grey ? Model{Model::MONOCHROME2}
                                                                   : colour);
  codec.SetPixelFormat(gdcm::PixelFormat{word(format.samplesPerPixel()), word(format.bitsAllocated),
                                         word(format.bitsStored), word(format.bitsStored - 1),
                                         word(format.isSigned ? 1 : 0)});
}

gdcm::DataElement decodeWith(gdcm::ImageCodec& codec, const std::string& bytes) {
  gdcm::Fragment fragment;
  fragment.SetByteValue(bytes.data(), static_cast<std::uint32_t>(bytes.size()));
  const gdcm::SmartPointer<gdcm::SequenceOfFragments> fragments = new gdcm::SequenceOfFragments;
  fragments->AddFragment(fragment);
  gdcm::DataElement in{gdcm::Tag{0x7FE0, 0x0010}};
  in.SetValue(*fragments);
  gdcm::DataElement out;
  require(codec.Decode(in, out) && out.GetByteValue() != nullptr);
  return out;
}

// The codestream has its own size, which must agree, and its own depth, which may be less.
// Only JPEG 2000 knows of signs.
void adoptHeader(gdcm::ImageCodec& codec, const std::string& bytes, PixelFormat& format) {
  configure(codec, format);
  std::istringstream stream{bytes};
  gdcm::TransferSyntax syntax;
  require(codec.GetHeaderInfo(stream, syntax));
  const gdcm::PixelFormat found = codec.GetPixelFormat();
  require(codec.GetDimensions()[0] == static_cast<unsigned>(format.columns) &&
          codec.GetDimensions()[1] == static_cast<unsigned>(format.rows) &&
          found.GetSamplesPerPixel() == format.samplesPerPixel());
  format.bitsAllocated = (found.GetBitsAllocated() + 7) / 8 * 8;
  format.bitsStored = found.GetBitsStored();
  format.isSigned = format.codec == Codec::Jpeg2000 && found.GetPixelRepresentation() != 0;
}

template <class ImageCodec>
gdcm::DataElement decodeCodestream(const std::string& bytes, PixelFormat& format) {
  ImageCodec probe;
  adoptHeader(probe, bytes, format);
  ImageCodec codec;
  configure(codec, format);
  if constexpr (std::is_same_v<ImageCodec, gdcm::JPEG2000Codec>) {
    codec.SetNumberOfThreadsForDecompression(0);
  }
  return decodeWith(codec, bytes);
}

// Whether the runs of an RLE segment come to `count` bytes, with only padding after them.
bool runsFill(std::string_view segment, std::size_t count) {
  std::size_t at = 0;
  std::size_t filled = 0;
  while (filled < count && at < segment.size()) {
    const int code = static_cast<unsigned char>(segment[at++]);
    if (code == 128) continue;
    filled += code < 128 ? code + 1 : 257 - code;
    at += code < 128 ? code + 1 : 1;
  }
  return filled >= count && at <= segment.size() &&
         segment.find_first_not_of('\0', at + 2) == std::string_view::npos;
}

// GDCM takes segments that are a little short, or much too long, as they are.
void checkSegments(std::string_view bytes, const PixelFormat& format) {
  std::array<std::uint32_t, 16> header{};
  require(bytes.copy(reinterpret_cast<char*>(header.data()), sizeof header) == sizeof header);
  const std::size_t count = header[0];
  require(count < header.size() && count * format.pixelCount() == format.frameBytes());
  for (std::size_t index = 1; index <= count; ++index) {
    const std::size_t end = index < count ? header[index + 1] : bytes.size();
    require(runsFill(bytes.substr(0, end).substr(header[index]), format.pixelCount()));
  }
}

gdcm::DataElement decodeFrame(const std::string& bytes, PixelFormat& format) {
  if (format.codec == Codec::Jpeg) return decodeCodestream<gdcm::JPEGCodec>(bytes, format);
  if (format.codec == Codec::JpegLs) return decodeCodestream<gdcm::JPEGLSCodec>(bytes, format);
  if (format.codec == Codec::Jpeg2000) return decodeCodestream<gdcm::JPEG2000Codec>(bytes, format);
  checkSegments(bytes, format);
  gdcm::RLECodec codec;
  configure(codec, format);
  codec.SetBufferLength(format.frameBytes());
  return decodeWith(codec, bytes);
}

// Whether the first scan of a JPEG-LS codestream has one component, so that each is a plane.
bool hasPlanes(std::string_view bytes) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  for (std::size_t at = 2; at + 4 < bytes.size(); at += 2 + (byte(at + 2) << 8 | byte(at + 3))) {
    if (byte(at + 1) == 0xDA) return byte(at + 4) == 1;
  }
  return false;
}

void answer(const PixelFormat& wanted, const std::string& bytes) {
  PixelFormat found = wanted;
  const gdcm::DataElement element = decodeFrame(bytes, found);
  const gdcm::ByteValue& value = *element.GetByteValue();
  const std::string_view pixels{value.GetPointer(), value.GetLength()};
  require(!jpegLostPixels() && found.bitsAllocated <= wanted.bitsAllocated &&
          (pixels.size() + 1) / 2 == (found.frameBytes() + 1) / 2);

  const bool planes =
      wanted.codec == Codec::JpegLs && wanted.colour != Colour::Grey && hasPlanes(bytes);
  if (!planes && found.bitsAllocated == wanted.bitsAllocated) {
    sendAll(pixels.substr(0, wanted.frameBytes()));
    return;
  }
  const std::size_t from = found.bitsAllocated / 8;
  const std::size_t to = wanted.bitsAllocated / 8;
  std::string arranged(wanted.frameBytes(), '\0');
  for (std::size_t sample = 0; sample < arranged.size() / to; ++sample) {
    const std::size_t source = planes ? sample % 3 * wanted.pixelCount() + sample / 3 : sample;
    if (found.isSigned && (pixels[(source + 1) * from - 1] & 0x80) != 0) {
      std::fill_n(&arranged[sample * to], to, '\xFF');
    }
    pixels.copy(&arranged[sample * to], from, source * from);
  }
  sendAll(arranged);
}

int serve() {
  int type = 0;
  if (socklen_t size = sizeof type; getsockopt(STDIN_FILENO, SOL_SOCKET, SO_TYPE, &type, &size)) {
    std::fputs("isoscope-dicom decodes DICOM for isoscope, which starts it when needed\n", stderr);
    return 2;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_DUMPABLE, 0);  // a core dump would hold a patient's images
  dup2(memfd_create("messages", 0), STDERR_FILENO);
  // GDCM copies each frame many times. Memory that is kept need not be faulted in again.
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
  gdcm::Trace::WarningOff();
  gdcm::Trace::ErrorOff();

  std::string bytes;
  for (DecodeRequest request; receiveAll(&request, sizeof request);) {
    require(request.version == DecodeRequest::kVersion);
    limitMemory(request);
    bytes.resize(request.size);
    require(receiveAll(bytes.data(), bytes.size()));
    answer(request.format, bytes);
  }
  return 0;
}

}  // namespace
}  // namespace isoscope::io::dicom

int main() {
  try {
    return isoscope::io::dicom::serve();
  } catch (...) {
    return 1;
  }
}
