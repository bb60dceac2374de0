#include "world_tools/progress_grid.h"

static bool is_adjacent_or_inside(const BitGrid *cells, Point cell) {
    for (Direction direction = NORTH; direction < DIRECTION_COUNT; direction++)
        if (bitgrid_get(cells, point_step(cell, direction)))
            return true;
    return bitgrid_get(cells, cell);
}

bool progress_grid_is_reached(Origin origin) {
    return origin.cell.x < 0 || bitgrid_get(&origin.grid->reached_cells, origin.cell);
}

bool progress_grid_is_touched(Origin origin) {
    if (origin.cell.x < 0 || is_adjacent_or_inside(&origin.grid->reached_cells, origin.cell))
        return true;
    if (origin.grid->vault)
        VEC_EACH (approach, origin.grid->vault->approaches)
            if (point_count_steps(*approach, origin.cell) == 1)
                return true;
    return false;
}

bool progress_grid_is_exposed(Origin origin) {
    return progress_grid_is_touched(origin) ||
           is_adjacent_or_inside(&origin.grid->exposed_cells, origin.cell);
}

static void flood_fill(Progress *progress, const BitGrid *allowed, BitGrid *filled, Point start) {
    if (bitgrid_get(filled, start))
        return;
    progress->facts.change_count++;
    VEC(Point) pending = {};
    bitgrid_set(filled, start, true);
    VEC_PUSH(pending, start);
    while (pending.count > 0) {
        Point cell = pending.items[--pending.count];
        for (Direction direction = NORTH; direction < DIRECTION_COUNT; direction++) {
            Point next = point_step(cell, direction);
            if (bitgrid_get(allowed, next) && !bitgrid_get(filled, next)) {
                bitgrid_set(filled, next, true);
                VEC_PUSH(pending, next);
            }
        }
    }
    VEC_FREE(pending);
}

static void allow_cell(Progress *progress, BitGrid *allowed, BitGrid *filled, Point cell) {
    bitgrid_set(allowed, cell, true);
    if (is_adjacent_or_inside(filled, cell))
        flood_fill(progress, allowed, filled, cell);
}

static const TileDefinition *get_first_tile(const Progress *progress, const ProgressGrid *grid,
                                            Point cell) {
    return &progress->world->definitions.tiles[*level_template_get_tile(grid->template, cell)];
}

static bool can_tile_yield_facts(const TileDefinition *tile) {
    return tile->enter_effects.count || tile->bump_effects.count || tile->opened_code ||
           tile->revealed_code || (tile->burnt_code && !tile->is_walkable);
}

void progress_grid_add_tile(Progress *progress, Origin origin, const TileDefinition *tile) {
    ProgressGrid *grid = origin.grid;
    Point cell = origin.cell;
    if (cell.x >= 0 && (tile->depth_delta || get_first_tile(progress, grid, cell)->depth_delta))
        return; // stairs never change
    // A mobile effect changes every cell, which would take too many sites.
    if (!origin.is_mobile || can_tile_yield_facts(tile))
        progress_add_site(progress, SITE_TILE, tile, (Origin){grid, .cell = cell});
    if (cell.x < 0)
        return;
    if (tile->is_walkable && !get_first_tile(progress, grid, cell)->is_walkable)
        allow_cell(progress, &grid->passable_cells, &grid->reached_cells, cell);
    if (tile->is_walkable || !tile->is_opaque)
        allow_cell(progress, &grid->clear_cells, &grid->exposed_cells, cell);
}

bool progress_grid_has_tile(const Progress *progress, const ProgressGrid *grid, Point cell,
                            const TileDefinition *tile) {
    int site_type = SITE_TILE;
    return get_first_tile(progress, grid, cell) == tile ||
           fact_table_get(&progress->facts, (FactKey){FACT_SITE + site_type, tile, grid, cell});
}

// Such a tile counts as walkable from the start. As a site, each would take a pass of the solver.
static bool is_plain_door(const TileDefinition *tiles, const TileDefinition *tile) {
    if (tile->revealed_code && !tile->is_walkable)
        tile = &tiles[tile->revealed_code];
    const TileDefinition *opened = &tiles[tile->opened_code];
    return tile_opens_freely(tile) && !tile->bump_effects.count && opened->is_walkable &&
           !can_tile_yield_facts(opened);
}

static void add_tiles(Progress *progress, ProgressGrid *grid) {
    const LevelTemplate *template = grid->template;
    grid->passable_cells = bitgrid_new(template->width, template->height, false);
    grid->reached_cells = bitgrid_new(template->width, template->height, false);
    grid->clear_cells = bitgrid_new(template->width, template->height, false);
    grid->exposed_cells = bitgrid_new(template->width, template->height, false);
    for (Point cell = {0, 0}; cell.y < template->height; cell.y++) {
        for (cell.x = 0; cell.x < template->width; cell.x++) {
            const TileDefinition *tile = get_first_tile(progress, grid, cell);
            bool is_door = is_plain_door(progress->world->definitions.tiles, tile);
            bitgrid_set(&grid->passable_cells, cell, tile->is_walkable || is_door);
            bitgrid_set(&grid->clear_cells, cell,
                        tile->is_walkable || is_door || (tile->code && !tile->is_opaque));
            if (tile->depth_delta)
                progress_add_site(progress, SITE_STAIRS, tile, (Origin){grid, .cell = cell});
            if (!is_door && can_tile_yield_facts(tile))
                progress_add_site(progress, SITE_TILE, tile, (Origin){grid, .cell = cell});
        }
    }
}

static void add_spawns(Progress *progress, ProgressGrid *grid) {
    VEC_EACH (spawn, grid->template->spawns) {
        Origin origin = {grid, .cell = spawn->position};
        if (spawn->item)
            progress_add_site(progress, SITE_ITEM, spawn, origin);
        if (spawn->monster)
            progress_add_site(progress, SITE_MONSTER, spawn->monster, origin);
        if (spawn->npc) {
            progress_add_site(progress, SITE_NPC, spawn->npc, origin);
            bitgrid_set(&grid->passable_cells, spawn->position, false); // an NPC never moves aside
        }
    }
}

static void add_triggers(Progress *progress, ProgressGrid *grid) {
    VEC_EACH (trigger, progress->world->triggers) {
        MarkerSpan markers = trigger->marker
                                 ? level_template_find_markers(grid->template, trigger->marker)
                                 : (MarkerSpan){};
        if (trigger->event == TRIGGER_ON_ARRIVE && (markers.count || !trigger->marker))
            progress_add_site(progress, SITE_FIRED_TRIGGER, trigger,
                              (Origin){grid, NO_CELL, .is_mobile = true});
        if (trigger->event == TRIGGER_ON_ENTER || trigger->event == TRIGGER_ON_BUMP)
            VEC_EACH (marker, markers)
                progress_add_site(progress, SITE_TRIGGER, trigger,
                                  (Origin){grid, .cell = marker->position});
    }
}

void progress_grid_enter(Progress *progress, ProgressGrid *grid, Point cell) {
    if (!grid->is_entered) {
        grid->is_entered = true;
        progress->facts.change_count++;
        add_tiles(progress, grid);
        add_spawns(progress, grid);
        add_triggers(progress, grid);
        if (grid->template->quest)
            progress_raise_fact(progress, FACT_QUEST_OFFERED, grid->template->quest, 1);
    }
    if (cell.x >= 0) {
        flood_fill(progress, &grid->passable_cells, &grid->reached_cells, cell);
        flood_fill(progress, &grid->clear_cells, &grid->exposed_cells, cell);
    }
}

void progress_grid_enter_vault(Progress *progress, ProgressGrid *grid) {
    progress_grid_enter(progress, grid, NO_CELL);
    VEC_EACH (approach, grid->vault->approaches) {
        for (Direction direction = NORTH; direction < DIRECTION_COUNT; direction++) {
            Point entrance = point_step(*approach, direction);
            if (bitgrid_get(&grid->passable_cells, entrance))
                progress_grid_enter(progress, grid, entrance);
        }
    }
}

void progress_grid_free(ProgressGrid *grid) {
    bitgrid_free(&grid->passable_cells);
    bitgrid_free(&grid->reached_cells);
    bitgrid_free(&grid->clear_cells);
    bitgrid_free(&grid->exposed_cells);
}
