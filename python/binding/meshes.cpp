#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <limits>

#include "app/commands/report.hpp"
#include "core/error.hpp"
#include "geometry/unpacking.hpp"
#include "io/write_mesh.hpp"
#include "python/binding/freeing.hpp"
#include "python/binding/job.hpp"
#include "scene/export.hpp"
#include "scene/held_data.hpp"
#include "scene/levels.hpp"
#include "scene/options.hpp"

namespace isoscope::python {
namespace {

using Triple = std::array<int, 3>;
template <class T>
using Output = std::optional<nb::ndarray<T, nb::c_contig>>;

glm::ivec3 vectorOf(const Triple& triple) { return {triple[0], triple[1], triple[2]}; }

struct Surfaces {
  Loaded loaded;
  Scene scene;
  Plan plan;
  std::shared_ptr<const std::vector<KeptSurface>> kept;

  const Grid& grid() const { return kept->at(0).report.gridOr(loaded.dataset->grid()); }
};

// `place` is the offset and the dims of the volume that this one is a part of.
Surfaces extractSurfaces(Job& job, const Loaded& loaded, const Settings& settings, bool measures,
                         const std::optional<std::pair<Triple, Triple>>& place) {
  const Backend& backend = *loaded.chosen.backend;
  const Working working{job, &backend};
  checkExport(settings);
  Surfaces made{loaded, settings.scene};
  settleSurfaces(made.scene, *loaded.dataset, &job.progress);
  made.plan = planOf(made.scene, *loaded.dataset, settings.size.y);
  made.plan.finish.measures = measures;
  if (place) {
    made.plan.view.offset = vectorOf(place->first);
    made.plan.view.wholeDims = vectorOf(place->second);
  }
  made.kept = freedWithoutGil(std::make_shared<std::vector<KeptSurface>>(
      keepSurfaces(backend, loaded.dataset, made.scene, made.plan, job.progress)));
  std::uint64_t vertices = 0;
  for (const KeptSurface& each : *made.kept) vertices += each.report.counts().vertices;
  if (vertices > std::numeric_limits<std::int32_t>::max()) {
    throw LimitError("the mesh has more vertices than int32 can number; try --step 2");
  }
  return made;
}

std::string describeSurfaces(const Surfaces& made) {
  const Dataset& dataset = *made.loaded.dataset;
  Json json{{"units", made.grid().units}, {"frame", made.grid().frame}};
  std::vector<SurfaceReport> reports;
  for (std::size_t surface = 0; surface < made.kept->size(); ++surface) {
    reports.push_back(made.kept->at(surface).report);
    const bool hasNoLevel = dataset.mesh || made.plan.relief;
    json["surfaces"].push_back(
        {{"measures", jsonOf(reports.back())},
         {"level", hasNoLevel ? Json() : Json(made.plan.levels[surface].value)},
         {"name", titleOfSurface(dataset, made.plan, surface)},
         {"colour", jsonOf(made.scene.surfaces.at(surface).colours.outside)}});
  }
  json["measures"] = jsonOf(totalOf(reports));
  return textOf(json);
}

template <class T>
T* memoryOf(const Output<T>& array, std::uint64_t size) {
  if (array && array->size() != size) throw std::logic_error("an array has the wrong size");
  return array ? array->data() : nullptr;
}

struct Arrays {
  Output<float> positions;
  Output<std::int32_t> faces;
  Output<float> normals;
  Output<float> cellRanges;
  Output<std::int64_t> edges;
};

void fillArrays(Job& job, const Surfaces& made, std::size_t surface, Unpacking how,
                const Arrays& arrays) {
  const MeshSpan mesh = made.kept->at(surface).mesh->span();
  how.isToHost = !arrays.positions || !isOnGpu(*arrays.positions);
  how.positions = memoryOf(arrays.positions, 3 * mesh.counts.vertices);
  how.normals = memoryOf(arrays.normals, 3 * mesh.counts.vertices);
  how.corners = reinterpret_cast<std::uint32_t*>(memoryOf(arrays.faces, 3 * mesh.counts.triangles));
  how.cellRanges = memoryOf(arrays.cellRanges, mesh.counts.vertices);
  how.edges = memoryOf(arrays.edges, mesh.counts.vertices);
  how.volume = made.loaded.dataset->volume.get();
  how.view = made.plan.view;
  const Backend& backend = *made.loaded.chosen.backend;
  const Working working{job, &backend};
  backend.unpack(mesh, how);
}

void fillInWorld(const Surfaces& made, Job& job, std::size_t surface,
                 const Output<float>& positions, const Output<std::int32_t>& faces,
                 const Output<float>& normals, const Output<std::int64_t>& edges) {
  const glm::dmat4& transform = made.grid().indexToWorld;
  fillArrays(job, made, surface, {transform, normalTransform(transform), mirrors(transform)},
             {positions, faces, normals, {}, edges});
}

// With z first. The triangles keep their order, and so turn over, unless it `reverses` them.
void fillByArrayAxes(const Surfaces& made, Job& job, bool reverses, const Output<float>& positions,
                     const Output<std::int32_t>& faces, const Output<float>& normals,
                     const Output<float>& cellRanges) {
  const glm::dmat3 swap{0, 0, 1, 0, 1, 0, 1, 0, 0};
  fillArrays(job, made, 0, {glm::dmat4{swap}, swap, reverses},
             {positions, faces, normals, cellRanges});
}

using NamedMesh = std::tuple<Held, std::string, std::array<float, 3>>;

void saveMeshes(Job& job, const std::filesystem::path& path, const std::vector<NamedMesh>& meshes) {
  const Working working{job, nullptr};
  std::vector<MeshSurface> surfaces;
  surfaces.reserve(meshes.size());
  for (const auto& [held, name, colour] : meshes) {
    surfaces.push_back({held.data->mesh, name, {colour[0], colour[1], colour[2]}});
  }
  writeMesh(path, surfaces, std::get<Held>(meshes.at(0)).data->info.grid, job.progress);
}

}  // namespace

void bindMeshes(nb::module_& module) {
  // A converted copy would be filled in vain.
  const auto output = [](const char* name) { return nb::arg(name).noconvert().none(); };
  nb::class_<Surfaces>(module, "Surfaces")
      .def("describe", describeSurfaces)
      .def("fill", fillInWorld, nb::arg("job"), nb::arg("surface"), output("positions"),
           output("faces"), output("normals"), output("edges"))
      .def("fill_by_array_axes", fillByArrayAxes, nb::arg("job"), nb::arg("reverses"),
           output("positions"), output("faces"), output("normals"), output("cell_ranges"));
  module.def("extract", extractSurfaces, nb::arg("job"), nb::arg("loaded"), nb::arg("settings"),
             nb::arg("measures"), nb::arg("place").none());
  module.def("save_meshes", saveMeshes);
  module.def("check_mesh_name", [](const std::filesystem::path& path) { checkMeshFormat(path); });
}

}  // namespace isoscope::python
