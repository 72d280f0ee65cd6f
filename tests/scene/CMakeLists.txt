isoscope_tests(scene
  SOURCES drawn_meshes_test.cpp options_test.cpp session_test.cpp
  LIBRARIES isoscope_scene)
