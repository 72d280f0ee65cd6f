target_sources(isoscope_io PRIVATE dicom.cpp)
