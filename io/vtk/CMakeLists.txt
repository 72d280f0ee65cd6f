target_sources(isoscope_io PRIVATE legacy_vtk.cpp vti.cpp)
