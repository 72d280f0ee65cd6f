set(generated ${PROJECT_BINARY_DIR}/generated/embedded)

# embed(HEADER NAME FILE...): field/HEADER holds the files' texts in an array.
function(embed header name)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedTexts.cmake)
  list(JOIN ARGN "," files)
  add_custom_command(
    OUTPUT ${generated}/field/${header}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFILES=${files} -DOUTPUT=${generated}/field/${header}
            -P ${script}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
endfunction()

# In the order of the panel's list.
set(presets tangle gyroid schwarz-p schwarz-d neovius metaballs torus barth-sextic mandelbulb
            hydrogen-2p hydrogen-3d hydrogen-4f lattice-infill)
list(TRANSFORM presets REPLACE ".+" "../assets/formulas/\\0.formula")
embed(preset_files.hpp kPresetFiles ${presets})
embed(kernel_text.hpp kKernelText kernel_parts.hpp)

isoscope_library(field
  calculus.cpp cuda_source.cpp field.cpp field_file.cpp formula.cpp formula_error.cpp fullerene.cpp
  graph.cpp library.cpp parser.cpp poles.cpp presets.cpp scope.cpp tape.cpp
  term.cpp token_cursor.cpp tokens.cpp
  ${generated}/field/kernel_text.hpp ${generated}/field/preset_files.hpp)
target_include_directories(isoscope_field SYSTEM PRIVATE ${generated})
target_link_libraries(isoscope_field PUBLIC isoscope_core)
