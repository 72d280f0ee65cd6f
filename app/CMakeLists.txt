find_package(glfw3 3.3 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(CLI11 REQUIRED IMPORTED_TARGET CLI11)
pkg_check_modules(ImGui REQUIRED IMPORTED_TARGET imgui)

isoscope_library(app
  command_line.cpp command_table.cpp commands/bench.cpp commands/child_process.cpp
  commands/doctor.cpp commands/info.cpp commands/mesh.cpp commands/render.cpp commands/sweep.cpp
  commands/terminal.cpp viewer/actions.cpp viewer/amount_slider.cpp viewer/background_job.cpp
  viewer/cap_switch.cpp viewer/control_map.cpp viewer/export_dialog.cpp viewer/field_panel.cpp
  viewer/finish_panel.cpp viewer/folding.cpp viewer/formula_editor.cpp viewer/formula_file_box.cpp
  viewer/histogram_widget.cpp viewer/input_queue.cpp viewer/label_panel.cpp viewer/level_panel.cpp
  viewer/level_sweep.cpp viewer/look_page.cpp viewer/measures_card.cpp viewer/menu_bar.cpp
  viewer/meshing_panel.cpp viewer/notice_board.cpp viewer/pages.cpp viewer/part_chooser.cpp
  viewer/portion_panel.cpp viewer/preferred.cpp viewer/raw_dialog.cpp viewer/raw_form.cpp
  viewer/raw_preview.cpp viewer/scene_files.cpp viewer/shortcut_sheet.cpp viewer/source_panel.cpp
  viewer/spacing_editor.cpp viewer/status_bar.cpp viewer/surface_list.cpp viewer/sweep_plot.cpp
  viewer/theme.cpp viewer/viewer.cpp viewer/viewport.cpp viewer/widgets.cpp viewer/window.cpp)
foreach(part capture colouring files pointer relief slices)
  add_subdirectory(viewer/${part})
endforeach()
target_compile_definitions(isoscope_app PRIVATE GLFW_INCLUDE_NONE)
set_property(SOURCE command_line.cpp PROPERTY COMPILE_DEFINITIONS ISOSCOPE_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and the parsing and JSON templates are slow to optimise.
target_compile_options(isoscope_app PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(isoscope_app
  PUBLIC isoscope_scene
  PRIVATE glfw nlohmann_json::nlohmann_json PkgConfig::CLI11 PkgConfig::ImGui ${CMAKE_DL_LIBS})

add_executable(isoscope main.cpp)
target_link_libraries(isoscope PRIVATE isoscope_app isoscope_options)
set_target_properties(isoscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(manual)
