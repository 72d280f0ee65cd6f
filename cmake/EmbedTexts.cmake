# cmake -DNAME=kTexts -DFILES=a.txt,b.txt -DOUTPUT=... -P EmbedTexts.cmake
# Writes a header with the array isoscope::embedded::NAME, of each file's bare name and text.

set(header "#pragma once\n\n#include <string_view>\n\nnamespace isoscope::embedded {\n\n")
string(APPEND header "inline constexpr struct { std::string_view name, text; } ${NAME}[] = {\n")
string(REPLACE "," ";" files ${FILES})
foreach(file IN LISTS files)
  file(READ ${file} text)
  get_filename_component(name ${file} NAME_WE)
  string(APPEND header "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${header}};\n\n}  // namespace isoscope::embedded\n")
