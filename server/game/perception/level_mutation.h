// Changes a level's tiles and moves its creatures. Each function marks the change dirty and updates
// every hero that perceives it.
#pragma once

#include "game/state/game_state.h"

void mutation_change_tile(Game *game, Level *level, Point cell, TileCode code);

// Changes to fields, whose consequences are worked out once. Set `level` and zero the rest.
typedef struct {
    Level *level;
    Bounds changed;
    bool has_changes, affects_vision;
} FieldBatch;

// Vision is stale until mutation_finish_fields().
void mutation_set_field(Game *game, FieldBatch *batch, Point cell, FieldCell field);
void mutation_finish_fields(Game *game, const FieldBatch *batch);

// `to` is on the creature's current level.
void mutation_move_creature(Game *game, Creature *creature, Point to);
void mutation_swap_creatures(Game *game, Creature *one, Creature *other);
