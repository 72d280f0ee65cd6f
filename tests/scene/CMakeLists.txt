isoscope_tests(scene
  SOURCES drag_pace_test.cpp drawn_meshes_test.cpp options_test.cpp session_test.cpp
  LIBRARIES isoscope_scene)
target_sources(scene_tests PRIVATE coarser_step_test.cpp)
