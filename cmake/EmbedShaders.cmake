# cmake -DFOLDER=... -DSHADERS=a.vert,b.comp -DOUTPUT=... -P EmbedShaders.cmake
# Writes a header in which blur_occlusion.comp is isoscope::shaders::kBlurOcclusionComp. A shader's
# #include lines are replaced by the files they name, which include nothing themselves.

set(header "#pragma once\n\n#include <string_view>\n\nnamespace isoscope::shaders {\n\n")
string(APPEND header "struct Source {\n  std::string_view name;\n  std::string_view text;\n};\n")

string(REPLACE "," ";" shaders ${SHADERS})
foreach(shader IN LISTS shaders)
  file(READ ${FOLDER}/${shader} text)
  string(REGEX MATCHALL "#include \"[^\"]+\"" directives "${text}")
  foreach(directive IN LISTS directives)
    string(REGEX REPLACE "#include \"(.+)\"" "\\1" name "${directive}")
    file(READ ${FOLDER}/${name} included)
    string(REPLACE "${directive}" "${included}" text "${text}")
  endforeach()

  set(constant k)
  string(REGEX MATCHALL "[a-z0-9]+" words ${shader})
  foreach(word IN LISTS words)
    string(SUBSTRING ${word} 0 1 initial)
    string(SUBSTRING ${word} 1 -1 rest)
    string(TOUPPER ${initial} initial)
    string(APPEND constant ${initial}${rest})
  endforeach()
  string(APPEND header
    "\ninline constexpr Source ${constant}{\"${shader}\", R\"glsl(${text})glsl\"};\n")
endforeach()

file(WRITE ${OUTPUT} "${header}\n}  // namespace isoscope::shaders\n")
