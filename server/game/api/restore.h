// Rebuilds a game from stored records. It is for persistence, and needs the game/state module.
// Once a game is running, only the GameRowDecoder of a load event may call these functions.
//
// A hero's level must be restored before the hero enters. A new game already has its authored
// levels. If a level's layout hash equals the stored one, call restore_begin_level(), restore its
// sectors, and call restore_end_level(). Pass the items that heroes dropped on its other layouts
// to restore_migrate_dropped_items().
#pragma once

#include "game/api/commit_tracking.h"
#include "game/api/memory_residency.h"
#include "game/state/game_state.h"

// Call first, on a new game: layout hashes depend on `numbering`.
void restore_tile_numbering(Game *game, const TileNumbering *numbering);

// Records that the level `key` is stored. If it is generated, the game requests it when needed.
void restore_unloaded_level(Game *game, LevelKey key);
// Frees a generated level that could not be restored, and marks it unloaded again.
void restore_discard_level(Game *game, Level *level);

// Takes ownership of `level_template`, whose key is unloaded. `layout_hash` is the stored one,
// which world edits do not change.
Level *restore_generated_level(Game *game, LevelTemplate level_template, uint64_t layout_hash);
// For an unloaded key under which only authored levels were ever stored.
Level *restore_generate_level(Game *game, LevelKey key);
// Call once a level that the game requested is fully restored. The next time event resumes
// what waited for it.
void restore_on_level_loaded(Game *game, LevelKey key);
// Returns instance `number`, or `level` for 0. Creates a missing one without monsters or items.
Level *restore_instance(Game *game, Level *level, int number);

// Removes the level's monsters and items, and clears its dirty flags.
void restore_begin_level(Game *game, Level *level);
// Keeps the template's tile if the world has none for `code`.
void restore_tile(Level *level, Point cell, TileCode code);
// Returns null if `position` is not free. The caller sets the monster's other stored fields.
Monster *restore_monster(Game *game, Level *level, const MonsterDefinition *definition,
                         Point position);
// These two ignore a record that is invalid for `level`.
void restore_ground_item(Level *level, GroundItem ground_item);
void restore_spawn(Level *level, Point cell, Time respawn_deadline_ms);
// Reconciles the level and its instances with the current definitions.
void restore_end_level(Game *game, Level *level);
// Puts each of `drops` on the nearest free cell, or at the start if that cell has no path to it.
// Frees `drops`.
void restore_migrate_dropped_items(Game *game, Level *level, GroundItemList *drops);

// Returns a new hero, as game_create_hero() does. The caller overwrites the stored fields and
// starting items, adds explored maps, and calls restore_end_hero() or restore_discard_hero().
Hero *restore_begin_hero(Game *game, int64_t id, const char *name, const char *folded_name,
                         const HeroClass *class);
// Returns the packed map of `layout_hash`.
ExploredMap *restore_explored_map(Hero *hero, uint64_t layout_hash);
// Computes the fields that are derived from the stored ones.
void restore_end_hero(Hero *hero);
// Adds a row of the mail table, in order of `mail_id`. Takes ownership of the text of `mail`.
void restore_mail(Game *game, Hero *hero, int64_t mail_id, Mail mail);
// Frees a hero that could not be restored.
void restore_discard_hero(Game *game, Hero *hero);

void restore_leaderboard_entry(Game *game, LeaderboardEntry entry);
// Call in order of seniority.
void restore_party_member(Game *game, uint64_t party_id, PartyPace pace, RosterEntry member);
