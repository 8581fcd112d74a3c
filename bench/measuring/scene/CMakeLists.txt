find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED DOC "xxHash (libxxhash-dev)")
glclbench_library(scene glclbench_strategies)
target_include_directories(glclbench_scene SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
