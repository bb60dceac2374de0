// Worlds with scripted records, for the tests of effects, statuses, monsters and terrain.
// script_fixture.c lists the records that all of them share.
#pragma once

#include "base/count_of.h"
#include "game_fixture.h"

// Each macro is the text of a record. `keys` may be followed by further records.
#define DEVICE(keys) "[item.device]\nname = device\nglyph = !\n" keys "\n"
#define BOLT(effects) DEVICE("reach = bolt\nrange = 8\neffects = " effects)
// A monster with the glyph x and 100 health, which never misses.
#define SUBJECT(keys)                                                                              \
    "[monster.subject]\nname = subject\nglyph = x\nhealth = 100\naccuracy = 100\n" keys "\n"
#define ABILITY(id, keys) "[ability.subject." id "]\n" keys "\n"
#define STATUS(keys) "[status.custom]\nname = custom\n" keys "\n"
#define TRIGGER(id, keys) "[trigger." id "]\n" keys "\n"
// A tile with the code !.
#define TILE(keys) "[tile.custom]\ncode = !\nname = custom\n" keys "\n"
#define LEVER(effects) TILE("on_bump = " effects)
#define PLATE(effects) TILE("walkable = yes\non_enter = " effects)

// Returns the player "ann", whose hero is at @ and is targetable. `grid` is a level without its
// header. In it, 1 is the marker "one" and 2 is the marker "two".
[[nodiscard]] TestPlayer *script_fixture_open(const char *grid, const char *record_text);
// The same, after the hero has used one device, which is aimed at the nearest monster.
TestPlayer *script_fixture_run_device(const char *grid, const char *record_text);
// Adds a hero in row 0.
TestPlayer *script_fixture_add_stranger(const TestPlayer *player, const char *name, int x);
TestPlayer *script_fixture_add_companion(TestPlayer *player, const char *name, int x);

// Runs the tests of a table that is indexed by the enum of effects or conditions, from
// `first_type`. Fails if a type before `end_type` has none.
int script_fixture_run_type_tests(const struct CMUnitTest *tests, int first_type, int end_type);

void player_use_device_at(TestPlayer *player, int x, int y);
void player_apply_status(TestPlayer *player, Creature *creature, const char *status_id, int turns);
// Pauses the hero, as a missed round does.
void player_pause(TestPlayer *player);
// Returns a monster with `glyph` on the hero's level, or null.
Monster *player_find_monster(const TestPlayer *player, char glyph);
int player_get_monster_damage(const TestPlayer *player, char glyph);
// These return ids from the hero's level. The field's is "" if the cell has none.
const char *player_get_tile_id(const TestPlayer *player, int x, int y);
const char *player_get_field_id(const TestPlayer *player, int x, int y);
int player_count_ground_items(const TestPlayer *player, const char *item_id);
int player_get_hero_flag(const TestPlayer *player, const char *flag_id);
int player_get_level_flag(const TestPlayer *player, const char *flag_id);
// Counts the messages whose English text is `text`.
int player_count_texts(const TestPlayer *player, const char *text);
int get_status_turns(const Creature *creature, const char *status_id);
