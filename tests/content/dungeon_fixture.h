// Loads small worlds that have regions, vaults and branches.
#pragma once

#include "world_fixture.h"

// Tiles, monsters and items for regions to name. It extends world_fixture_minimal_records.
extern const char dungeon_fixture_records[];

// `records` becomes m.ini, and `levels` becomes levels/l.txt. Returns null after a fault.
World *dungeon_fixture_try_load(const char *records, const char *levels, Buffer *errors);
// Fails the test if the world does not load.
World *dungeon_fixture_load(const char *records, const char *levels);
// Asserts that loading fails with exactly one fault, which starts with `expected`.
void dungeon_fixture_expect_fault(const char *records, const char *levels, const char *expected);

// Generates the level `level_id`. The caller frees its contents.
LevelTemplate dungeon_fixture_generate(const World *world, uint64_t seed, const char *level_id);
int dungeon_fixture_count_tiles(const LevelTemplate *template, TileCode code);
// The position of the only cell that has the marker `name`.
Point dungeon_fixture_find_marker(const LevelTemplate *template, const char *name);
// Asserts the invariants of every generated level. Tiles whose codes are in `vault_codes` occur
// only in vaults: no path may cross them, and they need not be reachable.
void dungeon_fixture_check_level(const World *world, const LevelTemplate *template,
                                 const char *vault_codes);
