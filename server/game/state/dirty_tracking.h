// Records what a step changed, so that each change is drawn, saved and followed up only once.
#pragma once

#include "game/state/game_state.h"

// Queues a notification of the hero's listener. The highest `change` of the step is reported.
void dirty_mark_view_change(Game *game, Hero *hero, ViewChange change);

static inline void dirty_mark_view(Game *game, Hero *hero) {
    dirty_mark_view_change(game, hero, VIEW_CHANGE_OBSERVED);
}

static inline void dirty_mark_own_view(Game *game, Hero *hero) {
    dirty_mark_view_change(game, hero, VIEW_CHANGE_OWN_ACTION);
}

// Marks the view of `hero`, and those of its party, whose panels show it.
void dirty_mark_party_views(Game *game, Hero *hero);
// Adds `hero` to the next save batch.
void dirty_mark_hero_record(Game *game, Hero *hero);
// Does both of the above. Call it when a stored, displayed field changes.
void dirty_mark_hero(Game *game, Hero *hero);
void dirty_mark_sector(Game *game, Sector *sector);
void dirty_mark_new_level(Game *game, Level *level);
void dirty_mark_monster(Game *game, const Monster *monster);
// Queues a check of whether the round of the hero's encounter can be resolved.
void dirty_mark_encounter(Game *game, Hero *hero);
