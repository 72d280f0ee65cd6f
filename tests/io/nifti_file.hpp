#pragma once

#include "tests/io/fixture.hpp"

namespace isoscope::test {

/// Builds a NIfTI or Analyze file. As it comes, it holds ramp(24) in 2x3x4 uint8 samples.
struct NiftiFile {
  int version = 1;
  ByteOrder order = ByteOrder::Little;
  std::string magic = version == 1 ? "n+1" : "n+2";
  Values dims{2, 3, 4};
  double datatype = 2;
  Values pixdim{1, 1, 1, 1};
  double offset = version == 1 ? 352 : 544;
  Values slopeAndIntercept{0, 0};
  double units = 2;
  /// qform_code and sform_code.
  Values codes{0, 0};
  Values quaternionAndOffset{0, 0, 0, 0, 0, 0};
  Values sformRows = Values(12);
  std::string samples = bytesOf<std::uint8_t>(ramp(24));

  std::string header() const {
    std::string bytes(version == 1 ? 348 : 540, 0);
    const auto put = [&]<class T>(std::size_t at, T, const Values& values) {
      bytes.replace(at, values.size() * sizeof(T), bytesOf<T>(values, order));
    };
    // A field of either version: its place and type in the first, then in the second.
    const auto field = [&](int at1, auto type1, int at2, auto type2, const Values& values) {
      version == 1 ? put(at1, type1, values) : put(at2, type2, values);
    };
    put(0, int{}, {static_cast<double>(bytes.size())});
    field(40, short{}, 16, std::int64_t{}, {static_cast<double>(dims.size())});
    field(42, short{}, 24, std::int64_t{}, dims);
    field(70, short{}, 12, short{}, {datatype});
    field(76, float{}, 104, double{}, pixdim);
    field(108, float{}, 168, std::int64_t{}, {offset});
    field(112, float{}, 176, double{}, slopeAndIntercept);
    field(123, char{}, 500, int{}, {units});
    field(252, short{}, 344, int{}, codes);
    field(256, float{}, 352, double{}, quaternionAndOffset);
    field(280, float{}, 400, double{}, sformRows);
    bytes.replace(version == 1 ? 344 : 4, magic.size(), magic);
    if (version == 2) bytes.replace(8, 4, "\r\n\x1A\n");
    return bytes;
  }

  std::string bytes() const { return header() + std::string(4, 0) + samples; }
};

}  // namespace isoscope::test
