#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include <algorithm>
#include <glm/common.hpp>
#include <map>
#include <mutex>

#include "core/error.hpp"
#include "python/binding/freeing.hpp"
#include "python/binding/job.hpp"
#include "scene/held_data.hpp"
#include "scene/options.hpp"

namespace isoscope::python {
namespace {

using SampleTensor = nb::ndarray<nb::ro, nb::ndim<3>, nb::c_contig>;
template <class T>
using HostRows = nb::ndarray<const T, nb::shape<-1, 3>, nb::c_contig, nb::device::cpu>;

nb::dlpack::dtype dtypeOf(SampleType type) {
  return visitSampleType(type, []<class T>(T) { return nb::dtype<T>(); });
}

Held holdSamples(const SampleTensor& samples) {
  const auto* type = std::ranges::find(kSampleTypes, samples.dtype(), dtypeOf);
  if (type == kSampleTypes.end()) {
    throw InputError("the array's type cannot be meshed; convert it to float32");
  }
  auto held = std::make_shared<HeldData>();
  held->info = {.type = *type, .format = "array"};
  for (int axis = 0; axis < 3; ++axis) {
    const std::size_t size = samples.shape(2 - axis);
    if (size == 0) throw InputError("the array is empty");
    if (size > kMaxSamplesPerAxis) {
      throw LimitError("the array has over 1,000,000 samples along an axis; mesh it in parts");
    }
    held->info.grid.dims[axis] = static_cast<int>(size);
  }
  held->samples = samples.data();
  held->isOnGpu = isOnGpu(samples);
  held->owner = std::make_shared<SampleTensor>(samples);
  return {held};
}

glm::vec3 rowOf(const HostRows<float>& rows, std::size_t row) {
  return {rows(row, 0), rows(row, 1), rows(row, 2)};
}

Vertex vertexFrom(glm::vec3 position, glm::vec3 normal) {
  if (glm::any(glm::isnan(position)) || glm::any(glm::isinf(position))) {
    throw InputError("a vertex of the mesh is not finite");
  }
  if (!std::isnormal(std::fabs(normal.x) + std::fabs(normal.y) + std::fabs(normal.z))) {
    throw InputError("a normal of the mesh is zero or not finite");
  }
  return {position, packNormal(normal)};
}

Held holdMesh(const HostRows<float>& positions, const HostRows<std::int32_t>& faces,
              const HostRows<float>& normals, const std::string& units, const std::string& frame) {
  if (normals.shape(0) != positions.shape(0)) {
    throw InputError("the mesh does not have one normal for each vertex");
  }
  const nb::gil_scoped_release released;
  auto held = std::make_shared<HeldData>();
  held->info = {.grid = {.units = units, .frame = frame}, .format = "mesh"};
  Mesh& mesh = held->mesh;
  mesh.reset({positions.shape(0), faces.shape(0)});
  for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
    mesh.vertices[vertex] = vertexFrom(rowOf(positions, vertex), rowOf(normals, vertex));
  }
  for (std::size_t corner = 0; corner < faces.size(); ++corner) {
    const std::int32_t vertex = faces.data()[corner];
    if (vertex < 0 || static_cast<std::size_t>(vertex) >= mesh.vertices.size()) {
      throw InputError("a face of the mesh names a vertex that it does not have");
    }
    mesh.triangles[corner / 3].corners[corner % 3] = vertex;
  }
  return {held};
}

Loaded load(Job& job, const Settings& settings, const std::optional<Loaded>& earlier) {
  const ChosenBackend chosen = sharedBackend(settings.backend);
  const bool canReuse = earlier && earlier->chosen.backend->name() == chosen.backend->name();
  const auto open = canReuse ? earlier->dataset : nullptr;
  const Working working{job, chosen.backend.get()};
  const LoadContext context{.openVolume = open, .loaded = open};
  const auto dataset = loadDataset(*chosen.backend, settings.scene.source, job.progress, context);
  return {chosen, dataset == open ? open : freedWithoutGil(dataset)};
}

nb::dict describeLoaded(const Loaded& loaded) {
  const Dataset& dataset = *loaded.dataset;
  const VolumeInfo& info = dataset.info();
  const Grid& grid = info.grid;
  nb::list rows;
  for (int row = 0; row < 4; ++row) {
    const glm::dmat4& matrix = grid.indexToWorld;
    rows.append(nb::make_tuple(matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]));
  }
  nb::dict facts;
  facts["format"] = info.format;
  facts["shape"] = nb::make_tuple(grid.dims.z, grid.dims.y, grid.dims.x);
  facts["dtype"] = textFrom(nameOf(info.type));
  facts["min"] = dataset.statistics.min;
  facts["max"] = dataset.statistics.max;
  facts["mean"] = dataset.statistics.mean;
  facts["non_finite"] = dataset.statistics.nonFinite;
  facts["slope"] = info.scale.slope;
  facts["intercept"] = info.scale.intercept;
  facts["spacing"] = nb::make_tuple(grid.spacing().x, grid.spacing().y, grid.spacing().z);
  facts["units"] = textFrom(grid.units);
  facts["frame"] = textFrom(grid.frame);
  facts["index_to_world"] = rows;
  facts["frames"] = info.frames;
  facts["channels"] = info.channels;
  return facts;
}

// The samples where they are, or a copy on the host.
nb::ndarray<nb::array_api> exportSamples(const Loaded& loaded, bool toHost) {
  const ResidentVolume& volume = *loaded.dataset->volume;
  SampleArray array = volume.array();
  std::shared_ptr<const void> owner = loaded.dataset;
  const bool isOnCard = loaded.chosen.backend->name() == "cuda";
  if (isOnCard && toHost) {
    const nb::gil_scoped_release released;
    const auto guest = enterAsGuest(*loaded.chosen.backend);
    const auto copy = std::make_shared<Volume>(volume.download());
    array = {copy->bytes.data(), array.type, array.dims, array.dims.x};
    owner = copy;
  }
  using Owner = std::shared_ptr<const void>;
  const nb::capsule keeper{new Owner{owner},
                           [](void* kept) noexcept { delete static_cast<Owner*>(kept); }};
  const glm::vec<3, std::size_t> dims{array.dims};
  return {array.data,
          {dims.z, dims.y, dims.x},
          keeper,
          {array.rowLength * array.dims.y, array.rowLength, 1},
          dtypeOf(array.type),
          isOnCard && !toHost ? nb::device::cuda::value : nb::device::cpu::value};
}

}  // namespace

ChosenBackend sharedBackend(BackendWish wish) {
  const nb::gil_scoped_release released;
  // Never destroyed: CUDA may have shut down by then.
  static auto& started = *new std::map<BackendWish, ChosenBackend>;
  static std::mutex mutex;
  const std::scoped_lock lock{mutex};
  if (!started.contains(wish)) started.emplace(wish, chooseBackend(wish));
  return started.at(wish);
}

void bindSources(nb::module_& module) {
  const nb::class_<Held> held{module, "Held"};
  module.def("hold_samples", holdSamples, nb::arg("samples").noconvert());
  module.def("hold_mesh", holdMesh);
  nb::class_<Loaded>(module, "Loaded")
      .def_prop_ro("backend", [](const Loaded& of) { return textFrom(of.chosen.backend->name()); })
      .def_prop_ro("is_mesh", [](const Loaded& of) { return of.dataset->mesh != nullptr; })
      .def("describe", describeLoaded)
      .def("samples", exportSamples);
  module.def("load", load, nb::arg("job"), nb::arg("settings"), nb::arg("earlier").none());
}

}  // namespace isoscope::python
