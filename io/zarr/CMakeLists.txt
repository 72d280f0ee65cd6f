target_sources(isoscope_io PRIVATE zarr.cpp)
