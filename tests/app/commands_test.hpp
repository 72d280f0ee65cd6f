#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/app/process.hpp"
#include "tests/support/nrrd_file.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/volumes.hpp"

namespace isoscope::test {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr const char* kHidingTheGpu = "CUDA_VISIBLE_DEVICES=-1";

/// Runs the real program in a folder of its own.
class Commands : public testing::Test {
 protected:
  Outcome run(Arguments arguments, const std::string& setting = "DISPLAY=") {
    arguments.insert(arguments.begin(), {setting, program()});
    return Process{arguments, folder.path()}.wait();
  }

  Json json(Arguments arguments) {
    arguments.emplace_back("--json");
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Json::parse(outcome.out);
  }

  void expectRefusal(const Arguments& arguments, int status, const std::string& cause) {
    const Outcome outcome = run(arguments, arguments[0] == "mesh" ? kHidingTheGpu : "DISPLAY=");
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.out, IsEmpty());
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
  }

  std::string write(const Volume& volume, std::string_view fields = "") {
    return folder.write("volume.nrrd", nrrdOf(volume, fields));
  }

  ScratchFolder folder;
};

}  // namespace isoscope::test
