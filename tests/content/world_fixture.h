// Loads small worlds for tests, and queries them.
#pragma once

#include "cmocka_include.h"
#include "content/world_loader.h"
#include "grid/pathfinding.h"

#define TEXT_FILE(path, text) {(path), (text), strlen(text)}

// The smallest set of records that loads.
extern const char world_fixture_minimal_records[];

// Each fails the test if the world does not load. The caller frees the world.
World *world_fixture_load_levels(const char *text);
World *world_fixture_load_files(const EmbeddedFile *files);
// The minimal records, a one-cell level, and `records` as more.ini.
World *world_fixture_load_records(const char *records);
World *world_fixture_load_builtin();

// Asserts that loading failed with exactly one fault, which starts with `expected`. Frees `errors`.
void world_fixture_expect_fault(const World *world, Buffer *errors, const char *expected);
// Asserts that `world` has exactly one note, which starts with `expected`, or none if `expected` is
// empty. Frees `world`.
void world_fixture_expect_note(World *world, const char *expected);

// Returns null if `world` does not have `language`.
const char *world_fixture_get_text(const World *world, const char *language, MessageId message_id);

// Flood-fills `paths` from the start position, through doors, and through secret doors if
// `includes_secrets`.
void world_fixture_flood_level(const World *world, const LevelTemplate *template,
                               bool includes_secrets, PathSearch *paths);
// The first stairs that lead down (`depth_delta` 1) or up (-1). Fails the test if there are none.
Point world_fixture_find_stairs(const World *world, const LevelTemplate *template, int depth_delta);
