# The layers, lowest first. A layer can include only what its own CMakeLists.txt names.
add_subdirectory(types)
add_subdirectory(mapgen)
add_subdirectory(state)
add_subdirectory(perception)
add_subdirectory(rules)
add_subdirectory(social)
add_subdirectory(ai)
add_subdirectory(actions)
add_subdirectory(turns)
add_subdirectory(snapshot)
add_subdirectory(api)

# The public interface, in which Game and Hero are opaque.
add_library(gloam_game ALIAS gloam_game_api)

# Every layer, for tests.
add_library(gloam_game_internal INTERFACE)
target_link_libraries(gloam_game_internal INTERFACE gloam_game_api gloam_game_mapgen
                                                    gloam_game_snapshot gloam_game_turns)
