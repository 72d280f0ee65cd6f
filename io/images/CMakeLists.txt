target_sources(isoscope_io PRIVATE slices.cpp tiff.cpp)
