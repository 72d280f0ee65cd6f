#include <gmock/gmock.h>

#include <algorithm>

#include "core/error.hpp"
#include "render/gl_device.hpp"
#include "tests/render/gl_test.hpp"
#include "tests/render/shapes.hpp"

namespace isoscope {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

template <class T>
bool sameBytes(const HostArray<T>& a, const HostArray<T>& b) {
  return std::ranges::equal(std::as_bytes(std::span{a}), std::as_bytes(std::span{b}));
}

TEST(OffscreenContext, CanBeMadeAgainAndSaysNothing) {
  testing::internal::CaptureStderr();
  for (int round = 0; round < 3; ++round) {
    const OffscreenContext context;
    EXPECT_THAT(currentGlDevice().version, testing::StartsWith("4."));
    EXPECT_EQ(Renderer{}.capture({}, {3, 2}, 1).pixels.size(), 6U);
    finishGl();
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(GlDevice, RefusesToLoadWithoutAContext) {
  EXPECT_THROW(loadOpenGl([](const char*) -> void (*)() { return nullptr; }), DeviceError);
}

using Buffers = GlTest;

TEST_F(Buffers, GiveBackWhatWasUploaded) {
  MeshBuffers buffers;
  EXPECT_EQ(buffers.download().counts(), MeshCounts{});
  for (const int rings : {4, 90, 7}) {
    const Mesh mesh = ball(4, rings);
    buffers.upload(mesh);
    const Mesh copy = buffers.download();
    EXPECT_EQ(buffers.counts(), mesh.counts());
    EXPECT_TRUE(sameBytes(copy.vertices, mesh.vertices));
    EXPECT_TRUE(sameBytes(copy.triangles, mesh.triangles));
  }
}

TEST_F(Buffers, HaveStorageEvenWhenEmpty) {
  MeshBuffers buffers;
  EXPECT_FALSE(buffers.fits({}, 0));
  buffers.upload({});
  EXPECT_NE(buffers.vertexBuffer(), 0U);
  EXPECT_NE(buffers.triangleBuffer(), 0U);
  EXPECT_TRUE(buffers.fits({3, 1}, 0));
  EXPECT_EQ(buffers.download().counts(), MeshCounts{});
}

TEST_F(Buffers, GrowWithHeadroomAndNeverShrink) {
  MeshBuffers buffers;
  buffers.reset({10'000, 20'000}, 0);
  const unsigned name = buffers.vertexBuffer();
  buffers.reset({}, 0);
  EXPECT_EQ(buffers.vertexBuffer(), name);
  EXPECT_TRUE(buffers.fits({12'000, 24'000}, 0));
  EXPECT_FALSE(buffers.fits({100'000, 1}, 0));
  EXPECT_FALSE(buffers.fits({1, 100'000}, 0));
  buffers.reset({1, 100'000}, 0);
  EXPECT_TRUE(buffers.fits({12'000, 120'000}, 0));
}

TEST_F(Buffers, ReportWhatTheyCannotHoldAndRecover) {
  MeshBuffers buffers;
  buffers.upload(wall(0));
  EXPECT_THAT([&] { buffers.reset({3, 2'000'000'000'000}, 0); },
              ThrowsMessage<LimitError>(HasSubstr("2,000,000,000,000 triangles (21.8 TiB)")));
  EXPECT_EQ(buffers.counts(), MeshCounts{});
  buffers.upload(wall(0));
  EXPECT_EQ(buffers.download().triangles.size(), 2U);
}

}  // namespace
}  // namespace isoscope
