// Keeps each hero's field of view and explored map current. Every visible change to a level must
// be reported here immediately, so that no query reads a stale field of view.
#pragma once

#include "game/state/game_state.h"

// Call after the hero's position, light or vision stats change.
void perception_refresh_hero(Game *game, Hero *hero);
// Updates the other heroes on `level` after the light of `hero` changed from `old_lit_cells`.
// `hero` may have left the level.
void perception_on_light_changed(Game *game, const Level *level, Hero *hero,
                                 const Fov *old_lit_cells);
// Call after the hero's vision group gains a member. Each member records what all of them see.
void perception_share_vision(Game *game, const Hero *hero);
// Call after the hero's quests or quest items change: they decide which ground items it sees.
void perception_on_quests_changed(Game *game, Hero *hero);
// Marks the views that show `creature`. Call before and after it moves, and when its appearance
// changes.
void perception_mark_observers(Game *game, const Creature *creature);
// The same, and adds `creature` to the next save batch.
void perception_mark_creature_changed(Game *game, Creature *creature);
// Call after the top item of `cell` may have changed. Also marks its sector dirty.
void perception_on_cell_changed(Game *game, const Level *level, Point cell);
// Marks the views that may show any of `cells`. For fields and wind-ups, which no map remembers.
void perception_mark_area(Game *game, const Level *level, Bounds cells);
