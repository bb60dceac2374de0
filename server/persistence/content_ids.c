#include "persistence/content_ids.h"

#include <ctype.h>

#include "game/state/level.h"
#include "persistence/result_row.h"

// Stored by value in the column tiles.role, so the order must not change.
typedef enum { ROLE_PASSABLE, ROLE_SOLID, ROLE_STAIRS_UP, ROLE_STAIRS_DOWN } TileRole;

// A row of the table `tiles`. Arrays of these have TILE_CODE_COUNT elements, indexed by tile
// number.
typedef struct {
    const char *id; // null if the number is free
    int code;
    TileRole role;
} TileRow;

static TileRole get_tile_role(const TileDefinition *tile) {
    if (tile->depth_delta)
        return tile->depth_delta < 0 ? ROLE_STAIRS_UP : ROLE_STAIRS_DOWN;
    return level_is_tile_passable(tile) ? ROLE_PASSABLE : ROLE_SOLID;
}

// Returns the tile that replaces a removed tile of `role`, so that every path through a stored
// level stays passable.
static TileCode find_substitute_tile(const World *world, TileRole role) {
    if (role == ROLE_STAIRS_UP || role == ROLE_STAIRS_DOWN)
        for (int code = 1; code < TILE_CODE_COUNT; code++)
            if (get_tile_role(&world->definitions.tiles[code]) == role)
                return (TileCode)code;
    return role == ROLE_SOLID ? '#' : '.';
}

// Returns the stored number of the tile `id`, or 0 if it has none.
static int find_tile_number(const TileRow *rows, const char *id) {
    for (int number = 1; number < TILE_CODE_COUNT; number++)
        if (rows[number].id && strcmp(rows[number].id, id) == 0)
            return number;
    return 0;
}

// Returns a number for `tile`, whose id is new. A world has fewer tiles than there are numbers, so
// if no number is free, that of a removed tile is reused.
static int allocate_tile_number(const TileRow *rows, const TileNumbering *numbering,
                                const TileDefinition *tile) {
    int free_number = 0, removed_number = 0;
    for (int number = 1; number < TILE_CODE_COUNT; number++) {
        if (numbering->codes[number])
            continue;
        // The same edit removed a tile with this code and role, so treat it as a rename. A tile
        // without a `code` key gets any free code, which says nothing about it.
        if (ispunct(tile->code) && rows[number].code == tile->code &&
            rows[number].role == get_tile_role(tile))
            return number;
        if (rows[number].id)
            removed_number = number;
        else if (!free_number || number == tile->code)
            free_number = number;
    }
    return free_number ? free_number : removed_number;
}

static void assign_tile_number(TileNumbering *numbering, int code, int number) {
    numbering->numbers[code] = (TileCode)number;
    numbering->codes[number] = (TileCode)code;
}

// Leaves 0 in `codes` for the numbers of removed tiles.
static TileNumbering build_tile_numbering(const World *world, const TileRow *rows) {
    const TileDefinition *tiles = world->definitions.tiles;
    TileNumbering numbering = {};
    for (int code = 1; code < TILE_CODE_COUNT; code++) {
        int number = tiles[code].code ? find_tile_number(rows, tiles[code].id) : 0;
        if (number)
            assign_tile_number(&numbering, code, number);
    }
    for (int code = 1; code < TILE_CODE_COUNT; code++)
        if (tiles[code].code && !numbering.numbers[code])
            assign_tile_number(&numbering, code,
                               allocate_tile_number(rows, &numbering, &tiles[code]));
    return numbering;
}

static void load_tile_numbering(ResultRow row, Game *game, Transaction *writes) {
    const World *world = game->world;
    TileRow rows[TILE_CODE_COUNT] = {};
    while (result_row_advance(&row))
        rows[result_row_get_amount(row, 0) % TILE_CODE_COUNT] =
            (TileRow){result_row_get_value(row, 1).bytes, result_row_get_amount(row, 2),
                      (TileRole)result_row_get_amount(row, 3)};

    TileNumbering numbering = build_tile_numbering(world, rows);
    for (int number = 1; number < TILE_CODE_COUNT; number++) {
        TileCode code = numbering.codes[number];
        const TileRow *stored = &rows[number];
        TileRow current = {stored->id, code, stored->role};
        if (code)
            current = (TileRow){world->definitions.tiles[code].id, code,
                                get_tile_role(&world->definitions.tiles[code])};
        else
            numbering.codes[number] = find_substitute_tile(world, stored->role);
        if (current.id && (!stored->id || strcmp(current.id, stored->id) != 0 ||
                           current.code != stored->code || current.role != stored->role))
            TRANSACTION_ADD(writes, "REPLACE INTO tiles (number, id, code, role) VALUES (?,?,?,?)",
                            sql_make_integer(number), sql_make_text(current.id),
                            sql_make_integer(current.code), sql_make_integer(current.role));
    }
    restore_tile_numbering(game, &numbering);
}

static bool has_quest_row(ResultRow row, const Quest *quest) {
    while (result_row_advance(&row))
        if (strcmp(result_row_get_value(row, 0).bytes, quest->id) == 0)
            return true;
    return false;
}

static void queue_new_stage_ordinals(ResultRow known_quests, const World *world,
                                     Transaction *writes) {
    VEC_EACH (quest, world->quests) {
        if (has_quest_row(known_quests, quest))
            continue;
        for (int i = 0; i < quest->stages.count; i++)
            TRANSACTION_ADD(writes,
                            "REPLACE INTO stage_ordinals (quest, ordinal, stage) VALUES (?,?,?)",
                            sql_make_text(quest->id), sql_make_integer(i + 1),
                            sql_make_text(quest->stages.items[i].id));
    }
}

bool content_ids_load(Database *db, Game *game, Transaction *writes, Buffer *error) {
    Transaction transaction = {};
    int tiles_statement = transaction_add_statement(
        &transaction, "SELECT number, id, code, role FROM tiles", nullptr, 0);
    int quests_statement = transaction_add_statement(
        &transaction, "SELECT DISTINCT quest FROM stage_ordinals", nullptr, 0);
    bool is_success = db_run_or_get_error(db, &transaction, error);
    if (is_success) {
        load_tile_numbering(result_row_begin(&transaction, tiles_statement), game, writes);
        queue_new_stage_ordinals(result_row_begin(&transaction, quests_statement), game->world,
                                 writes);
        if (transaction_get_row_count(&transaction, tiles_statement) == 0 && db_is_writable(db)) {
            is_success = db_run_or_get_error(db, writes, error);
            transaction_clear(writes);
        }
    }
    transaction_free(&transaction);
    return is_success;
}
