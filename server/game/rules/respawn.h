// Respawns monsters and items, removes blood and heals bosses, only where no hero can see it. The
// work is done on heroes' turns, so an empty level costs nothing.
#pragma once

#include "game/state/game_state.h"

static constexpr Time MONSTER_RESPAWN_DELAY_MS = 5 * 60'000;
static constexpr Time ITEM_RESPAWN_DELAY_MS = 15 * 60'000;
static constexpr Time BLOOD_CLEANUP_INTERVAL_MS = 10 * 60'000;

// Spawns every monster and item of a new level.
void respawn_populate_level(Game *game, Level *level);
// Call when a hero enters `level`.
void respawn_update_level(Game *game, Level *level);
// Makes every respawn due now, except those of bosses.
void respawn_restock_level(Game *game, Level *level);
// Call once per hero action. Updates one sector, in round-robin order.
void respawn_update_next_sector(Game *game, Level *level);

// These two set a respawn deadline, if the monster or item came from a spawn.
void respawn_schedule_monster(Game *game, const Monster *monster);
void respawn_schedule_item(Game *game, Level *level, Point cell, const ItemDefinition *item);
