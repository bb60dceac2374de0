#include "game/rules/level_reset.h"

#include <stdio.h>

#include "game/perception/level_mutation.h"
#include "game/rules/terrain.h"
#include "game/state/dirty_tracking.h"

void level_reset_record_change(Game *game, Level *level) {
    level->last_mechanism_time_ms = game->now_ms;
    dirty_mark_sector(game, level->sectors);
}

static const TileDefinition *get_tile_after_reset(const Level *level, Point cell) {
    const TileDefinition *tile = level_get_tile(level, cell);
    return tile->is_persistent || !level_contains_cell(level, cell)
               ? tile
               : &level->tile_definitions[level->level_template
                                              ->tiles[level_get_cell_index(level, cell)]];
}

static bool is_passable_without_key(const TileDefinition *tile) {
    return level_is_tile_passable(tile) && !tile->key_item;
}

static int get_cost_after_reset(const void *context, Point cell) {
    return is_passable_without_key(get_tile_after_reset(context, cell));
}

static int get_current_cost(const void *context, Point cell) {
    return is_passable_without_key(level_get_tile(context, cell));
}

static void search_from_start(Game *game, const Level *level,
                              int (*get_cost)(const void *, Point)) {
    PathQuery query = {
        .origin = level->level_template->start_position, .get_cost = get_cost, .context = level};
    level_search_paths(level, game->step.path_map, query, nullptr);
}

static bool would_shut_in_any_hero(Game *game, const Level *level) {
    if (level->heroes.count)
        search_from_start(game, level, get_cost_after_reset);
    VEC_EACH (hero, level->heroes)
        if (path_search_get_cost(game->step.path_map, (*hero)->creature.position) < 0)
            return true;
    return false;
}

static bool is_shut_in(Game *game, const Level *level, Point cell) {
    search_from_start(game, level, get_current_cost);
    return path_search_get_cost(game->step.path_map, cell) < 0;
}

// A persistent level flag records that a reset has cut the stairs in a cell off from the start.
// Stairs that never had a path to it lead into a separate part of the level, and have no flag.
typedef struct {
    char id[sizeof "stairs.-2147483648.-2147483648"];
} StairsFlag;

static StairsFlag make_stairs_flag(Point cell) {
    StairsFlag flag;
    snprintf(flag.id, sizeof flag.id, "stairs.%d.%d", cell.x, cell.y);
    return flag;
}

// The caller frees the result.
static PointList find_connected_stairs(Game *game, const Level *level) {
    PointList stairs = {};
    search_from_start(game, level, get_current_cost);
    for (Point cell = {0, 0}; cell.y < level->level_template->height; cell.y++)
        for (cell.x = 0; cell.x < level->level_template->width; cell.x++)
            if (level_get_tile(level, cell)->depth_delta &&
                path_search_get_cost(game->step.path_map, cell) >= 0)
                VEC_PUSH(stairs, cell);
    return stairs;
}

static void flag_disconnected_stairs(Game *game, Level *level, const PointList *stairs) {
    search_from_start(game, level, get_current_cost);
    VEC_EACH (cell, *stairs) {
        StairsFlag flag = make_stairs_flag(*cell);
        flag_set_put(&level->flags, flag.id, path_search_get_cost(game->step.path_map, *cell) < 0,
                     true);
    }
}

static void reset_level(Game *game, Level *level) {
    PointList stairs = find_connected_stairs(game, level);
    // The fields end first, because a change of tile updates vision, which is stale during a batch.
    FieldBatch batch = {.level = level};
    for (Point cell = {0, 0}; cell.y < level->level_template->height; cell.y++)
        for (cell.x = 0; cell.x < level->level_template->width; cell.x++)
            if (level_get_field(level, cell))
                mutation_set_field(game, &batch, cell, (FieldCell){});
    mutation_finish_fields(game, &batch);
    for (Point cell = {0, 0}; cell.y < level->level_template->height; cell.y++)
        for (cell.x = 0; cell.x < level->level_template->width; cell.x++)
            terrain_replace_tile(game, level, cell, get_tile_after_reset(level, cell)->code);
    flag_set_clear_transient(&level->flags);
    flag_disconnected_stairs(game, level, &stairs);
    VEC_FREE(stairs);
    level->last_mechanism_time_ms = 0;
    level->reset_count++;
    dirty_mark_sector(game, level->sectors);
}

void level_reset_if_due(Game *game, Level *level, bool is_first_visit) {
    bool is_due = (is_first_visit && !level->heroes.count) ||
                  game->now_ms >= level->last_mechanism_time_ms + LEVEL_RESET_DELAY_MS;
    if (level->last_mechanism_time_ms && is_due && !would_shut_in_any_hero(game, level))
        reset_level(game, level);
}

Point level_reset_get_arrival_cell(Game *game, const Level *level, Point cell) {
    StairsFlag flag = make_stairs_flag(cell);
    return flag_set_get(&level->flags, flag.id) && is_shut_in(game, level, cell)
               ? level->level_template->start_position
               : cell;
}

bool level_reset_has_shut_in(Game *game, const Level *level, const Hero *hero) {
    return hero->record.level_reset_count != level->reset_count &&
           level_contains_cell(level, hero->creature.position) &&
           is_shut_in(game, level, hero->creature.position);
}
