target_sources(isoscope_io PRIVATE
  # Writing.
  mesh_notes.cpp record_writer.cpp world_mesh.cpp zip_writer.cpp
  glb_writer.cpp obj_writer.cpp ply_writer.cpp stl_writer.cpp three_mf_writer.cpp)
