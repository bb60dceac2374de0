# From the bottom layer to the top. A layer can include only those that its own CMakeLists.txt names.
foreach(layer types core commands login render input api)
  add_subdirectory(${layer})
endforeach()

add_library(gloam_session ALIAS gloam_session_api)

# For tests that inspect the fields of a Session.
add_library(gloam_session_internal INTERFACE)
target_link_libraries(gloam_session_internal INTERFACE gloam_session_api gloam_session_core)
