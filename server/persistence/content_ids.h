// Maintains the tables `tiles` and `stage_ordinals`, which map the numbers in records to content
// ids.
#pragma once

#include "db/database.h"
#include "game/api/game.h"

// Sets the tile numbering of a new `game`, and adds to `writes` the rows that differ for its world.
// They must be committed no later than the game's first save batch. If `db` is writable and has no
// tile rows yet, they are committed here, because they define the meaning of the numbers that older
// formats stored. Blocks on `db`. On failure, `error` has the cause.
[[nodiscard]] bool content_ids_load(Database *db, Game *game, Transaction *writes, Buffer *error);
