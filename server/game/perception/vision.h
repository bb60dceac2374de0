// One creature's field of view, given walls, lights and mist. Shared vision is not included.
#pragma once

#include "game/state/game_state.h"

// The sight radius of a hero without a light.
static constexpr int DARK_SIGHT_RADIUS = 2;

// Returns the field of view of `creature` with `radius`. Recomputes `cache` only if it is stale.
const Fov *vision_get_fov(Game *game, const Creature *creature, FovCache *cache, int radius);
// Call after the opacity of `cell` changes.
void vision_invalidate_cell(Creature *creature, Point cell);
// Call after the hero leaves a level.
void vision_reset_hero(Hero *hero);

// Returns 0 if the hero has no light or has put it out.
int vision_get_light_radius(const Hero *hero);
// Returns the radius within which the hero detects warm creatures, or 0.
int vision_get_heat_radius(const Hero *hero);
// Whether any light reaches the hero's cell.
bool vision_is_hero_lit(Game *game, const Hero *hero);
// Returns the cells that the hero's light reaches, which are none if it is out.
Fov vision_get_lit_cells(Game *game, Hero *hero);

// The cells that one light no longer reaches, and those that it newly reaches.
typedef struct {
    Fov lost, gained;
} LightDelta;

// Compares the hero's current light with `old_lit_cells`.
LightDelta vision_get_light_delta(Game *game, Hero *hero, const Fov *old_lit_cells);
// Whether `delta` may change what `hero` sees.
bool vision_is_affected_by_light(const Hero *hero, const LightDelta *delta);

// Recomputes HeroPerception.sight and the hero's heat vision.
void vision_compute_sight(Game *game, Hero *hero);
bool vision_is_in_heat_fov(const Hero *hero, Point cell);
// `creature` must be on the hero's level.
Visibility vision_sense_creature(const Hero *hero, const Creature *creature);
// As vision_is_hero_lit(), for any cell. It fills no cache, and so ignores a blind hero's light.
bool vision_is_cell_lit(const Level *level, Point cell);
// Whether another hero, which is not paused, sees `creature`.
bool vision_is_creature_watched(const Creature *creature);
