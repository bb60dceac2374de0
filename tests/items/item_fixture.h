// The world that the tests of item state share, and operations on items by their full ids.
#pragma once

#include "game/game_fixture.h"
#include "game/state/item_registry.h"

// Loads tests/items/world, with the built-in translations of notes and labels. `omitted_path` is a
// file to leave out, or null. The caller frees the world.
World *item_fixture_load_world(const char *level_text, const char *omitted_path);
// Closes the open game fixture, and returns a player in a new one.
TestPlayer *item_fixture_open_with_seed(const char *level_text, uint64_t seed);
TestPlayer *item_fixture_open(const char *level_text);

void item_fixture_add(Game *game, Hero *hero, const char *id, int count);
// Returns "sword+2 x1, wand x3" for an inventory. The result is valid until the next call.
const char *item_fixture_list_inventory(const Hero *hero);

void player_add_variant(TestPlayer *player, const char *id, int count);
Command player_make_item_command(TestPlayer *player, CommandType type, const char *id);
void player_run_item_command(TestPlayer *player, CommandType type, const char *id);
// Adds one item, and uses or equips it.
void player_use_variant(TestPlayer *player, const char *id);

#define ASSERT_INVENTORY(hero, expected)                                                           \
    assert_string_equal(item_fixture_list_inventory(hero), expected)
#define ASSERT_EQUIPPED(hero, slot, expected)                                                      \
    assert_string_equal((hero)->record.equipped[slot]->id, expected)
