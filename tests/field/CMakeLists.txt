isoscope_tests(field SOURCES field_file_test.cpp language_test.cpp LIBRARIES isoscope_field)
