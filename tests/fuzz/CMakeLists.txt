gloam_tests(gloam_net gloam_world_tools content_support session_support persistence_support
            PkgConfig::utf8proc)

# `fuzzer` requires Clang's libFuzzer, so only scripts/fuzz builds it. Every build compiles
# its entry point.
add_library(fuzz_entry OBJECT libfuzzer/entry.c)
target_link_libraries(fuzz_entry PUBLIC fuzz_support)
add_executable(fuzzer EXCLUDE_FROM_ALL)
target_link_libraries(fuzzer PRIVATE fuzz_entry)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
