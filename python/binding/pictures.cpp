#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include "app/viewer/viewer.hpp"
#include "core/error.hpp"
#include "python/binding/job.hpp"
#include "render/foreign_context.hpp"
#include "render/offscreen_context.hpp"
#include "scene/film/film_options.hpp"
#include "scene/film/film_shoot.hpp"
#include "scene/picture_meshes.hpp"
#include "scene/tensors/picture_tensor.hpp"

namespace isoscope::python {
namespace {

using Callback = std::optional<nb::callable>;

// A picture, for as long as the Python function that it was given to runs.
struct LentPicture {
  Texture* texture;
  PicturePort* port;
  Planes planes;

  void read(const nb::ndarray<float, nb::ndim<3>, nb::c_contig>& tensor,
            std::uintptr_t stream) const {
    const Planes into = planesOver(tensor, tensor.data());
    const nb::gil_scoped_release released;
    port->read(*texture, into, {isOnGpu(tensor), GpuStream{stream}});
  }

  void write(const nb::ndarray<const float, nb::ndim<3>, nb::c_contig>& tensor,
             std::uintptr_t stream) const {
    const Planes from = planesOver(tensor, const_cast<float*>(tensor.data()));
    const nb::gil_scoped_release released;
    port->write(from, *texture, {isOnGpu(tensor), GpuStream{stream}});
  }

  template <class Tensor>
  Planes planesOver(const Tensor& tensor, float* data) const {
    if (texture == nullptr) throw std::logic_error("the picture has gone");
    const glm::ivec3 dims{tensor.shape(2), tensor.shape(1), tensor.shape(0)};
    if (dims != glm::ivec3{texture->size(), planes.count}) {
      throw std::logic_error("the tensor has the wrong shape");
    }
    if (isOnGpu(tensor) && (!port->reachesGpu() || tensor.device_id() != 0)) {
      throw DeviceError("the tensor is on another GPU than the picture; move it to the first");
    }
    Planes over = planes;
    over.data = data;
    return over;
  }
};

void lend(const LentPicture& picture, nb::handle borrower) {
  const nb::gil_scoped_acquire acquired;
  const nb::object lent = nb::cast(picture, nb::rv_policy::copy);
  const std::shared_ptr<void> recall{
      nullptr, [&](void* /*nothing*/) { nb::cast<LentPicture&>(lent).texture = nullptr; }};
  borrower(lent);
}

// `function` outlives the filter.
PictureFilter filterCalling(const Callback& function, const std::shared_ptr<PicturePort>& port,
                            int white) {
  if (!function) return {};
  return [borrower = nb::handle{*function}, port, white](Texture& picture) {
    lend({&picture, port.get(), {.white = white}}, borrower);
  };
}

// The caller may be in the middle of drawing with another library.
struct OwnContextOnly {
  OwnContextOnly() = default;
  OwnContextOnly(const OwnContextOnly&) = delete;
  OwnContextOnly& operator=(const OwnContextOnly&) = delete;
  ~OwnContextOnly() { putBack(); }

  std::function<void()> putBack = setAsideCurrentContext();
};

// Keeps its shaders between pictures. It serves one thread at a time.
class Studio {
 public:
  Studio() { context_.release(); }
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;
  ~Studio() {
    try {
      const Visit visit{*this};
      ports_.clear();
      renderer_.reset();
    } catch (const Error&) {
      (void)renderer_.release();  // without its context, GL would delete another's objects
    }
  }

  void render(Job& job, const Loaded& loaded, const Settings& settings, const Callback& filter,
              const nb::callable& receiver) {
    if (!settings.output.empty()) checkPictureOutput(settings);
    withMeshes(job, loaded, settings, filter, [&](const Scene& scene, DrawnMeshes& meshes) {
      Texture picture = PictureMaker{*renderer_, true}.makeLayer(
          scene, meshes, {settings.size, settings.supersample}, settings.layer, job.progress);
      PicturePort& port = *portFor(*loaded.chosen.backend);
      if (!settings.output.empty()) writePictureOutput(settings, picture, port);
      lend({&picture, &port, planesFor(settings)}, receiver);
    });
  }

  std::vector<std::filesystem::path> film(Job& job, const Loaded& loaded, Settings settings,
                                          const Callback& filter) {
    settings.film = filmOf(settings).value_or(Film{});
    const FilmOrder order{.film = *settings.film, .ends = settings.sweep.ends};
    auto writer = io::openFilm(settings.output, order.film.framesPerSecond, io::IfTaken::Replace);
    std::vector<std::filesystem::path> files;
    withMeshes(job, loaded, settings, filter, [&](const Scene& scene, DrawnMeshes& meshes) {
      FilmShoot shoot{{*renderer_, meshes, job.progress, meshes.plan().finish.painting.volume},
                      loaded.dataset,
                      scene,
                      order,
                      {settings.size, settings.supersample},
                      std::move(writer)};
      shoot.finish();
      files = shoot.files();
    });
    return files;
  }

 private:
  struct Visit {
    explicit Visit(Studio& visited) : studio(visited) { studio.context_.makeCurrent(); }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() {
      if (studio.renderer_) studio.renderer_->filterWith({});
      studio.context_.release();
    }

    OwnContextOnly own;
    Studio& studio;
  };

  template <class Draw>
  void withMeshes(Job& job, const Loaded& loaded, const Settings& settings, const Callback& filter,
                  const Draw& draw) {
    const Backend& backend = *loaded.chosen.backend;
    const Working working{job, &backend};
    const Visit visit{*this};
    renderer_->filterWith(filterCalling(filter, portFor(backend), settings.white));
    DrawnMeshes meshes{loaded.chosen, [] {}};
    draw(meshForPictures(settings, loaded.dataset, meshes, job.progress), meshes);
  }

  const std::shared_ptr<PicturePort>& portFor(const Backend& backend) {
    auto& port = ports_[backend.name()];
    if (!port) port = std::make_shared<PicturePort>(backend);
    return port;
  }

  OffscreenContext context_;
  std::unique_ptr<Renderer> renderer_ = std::make_unique<Renderer>();
  std::map<std::string_view, std::shared_ptr<PicturePort>> ports_;
};

void viewSettings(Job& job, const Settings& settings, const std::optional<Loaded>& loaded,
                  const Callback& filter) {
  const auto backend = sharedBackend(settings.backend).backend;
  ViewerHooks hooks;
  if (loaded && loaded->chosen.backend->name() == backend->name()) hooks.loaded = loaded->dataset;
  hooks.makeFilter = [&](const Backend& own) {
    return filterCalling(filter, std::make_shared<PicturePort>(own), settings.white);
  };
  hooks.onWake = [&] {
    job.progress.throwIfCancelled();
    const nb::gil_scoped_acquire acquired;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  };
  const Working working{job, backend.get()};
  const OwnContextOnly own;
  runViewer(settings, hooks);
}

}  // namespace

void bindPictures(nb::module_& module) {
  nb::class_<LentPicture>(module, "Picture")
      .def_prop_ro("shape",
                   [](const LentPicture& picture) {
                     if (picture.texture == nullptr) throw std::logic_error("the picture has gone");
                     const glm::ivec2 size = picture.texture->size();
                     return nb::make_tuple(picture.planes.count, size.y, size.x);
                   })
      .def_prop_ro("reaches_gpu",
                   [](const LentPicture& picture) {
                     return picture.texture != nullptr && picture.port->reachesGpu();
                   })
      .def("read", &LentPicture::read, nb::arg("tensor").noconvert(), nb::arg("stream"))
      .def("write", &LentPicture::write, nb::arg("tensor").noconvert(), nb::arg("stream"));
  const auto filter = nb::arg("filter").none();
  nb::class_<Studio>(module, "Studio")
      .def(nb::init<>(), nb::call_guard<nb::gil_scoped_release, OwnContextOnly>())
      .def("render", &Studio::render, nb::arg("job"), nb::arg("loaded"), nb::arg("settings"),
           filter, nb::arg("receiver"))
      .def("film", &Studio::film, nb::arg("job"), nb::arg("loaded"), nb::arg("settings"), filter);
  module.def("view", viewSettings, nb::arg("job"), nb::arg("settings"), nb::arg("loaded").none(),
             filter);
  module.def("wake_viewer", wakeViewer);
}

}  // namespace isoscope::python
