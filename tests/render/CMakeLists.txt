isoscope_tests(render
  SOURCES camera_test.cpp device_test.cpp gl_test.cpp rasteriser_test.cpp renderer_test.cpp
          shading_test.cpp shapes.cpp
  LIBRARIES isoscope_render isoscope_glad)
