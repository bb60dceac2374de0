#include "content/vault_builder.h"

#include "grid/bitgrid.h"
#include "grid/pathfinding.h"

static bool is_outside(const LevelTemplate *grid, Point cell) {
    return !point_is_inside(cell, grid->width, grid->height) ||
           !*level_template_get_tile(grid, cell);
}

// Turns each blank cell that has no orthogonal path to the grid's edge into wall, because the
// generator could not connect it to the rest of the level.
static void fill_holes(LevelTemplate *grid) {
    BitGrid is_reached = bitgrid_new(grid->width, grid->height, true);
    PointList queue = {};
    for (int x = 0; x < grid->width; x++) {
        VEC_PUSH(queue, (Point){x, -1});
        VEC_PUSH(queue, (Point){x, grid->height});
    }
    for (int y = 0; y < grid->height; y++) {
        VEC_PUSH(queue, (Point){-1, y});
        VEC_PUSH(queue, (Point){grid->width, y});
    }
    for (int i = 0; i < queue.count; i++) {
        for (Direction direction = NORTH; direction <= WEST; direction++) {
            Point cell = point_step(queue.items[i], direction);
            if (!bitgrid_get(&is_reached, cell) && is_outside(grid, cell)) {
                bitgrid_set(&is_reached, cell, true);
                VEC_PUSH(queue, cell);
            }
        }
    }
    for (int i = 0; i < grid->width * grid->height; i++)
        if (!grid->tiles[i] && !bitgrid_get(&is_reached, (Point){i % grid->width, i / grid->width}))
            grid->tiles[i] = WALL_CODE;
    VEC_FREE(queue);
    bitgrid_free(&is_reached);
}

// The cells that a hero may enter or use. A marker counts, because it may be a gate or a lever.
static PointList list_open_cells(const World *world, const LevelTemplate *grid) {
    PointList cells = {};
    for (int i = 0; i < grid->width * grid->height; i++) {
        const TileDefinition *tile = &world->definitions.tiles[grid->tiles[i]];
        if (tile->is_walkable || tile->opened_code || tile->revealed_code ||
            tile->bump_effects.count)
            VEC_PUSH(cells, (Point){i % grid->width, i / grid->width});
    }
    VEC_EACH (marker, grid->markers)
        VEC_PUSH(cells, marker->position);
    return cells;
}

// Heroes move diagonally, so a missing corner of the wall would be an unintended entrance.
static void fill_corners(LevelTemplate *grid, Point cell) {
    for (Direction direction = NORTH; direction <= WEST; direction++)
        if (is_outside(grid, point_step(cell, direction)))
            return;
    for (Direction direction = NORTH_EAST; direction <= NORTH_WEST; direction++)
        if (is_outside(grid, point_step(cell, direction)))
            *level_template_get_tile(grid, point_step(cell, direction)) = WALL_CODE;
}

Vault vault_builder_build(LoadContext *context, const LevelDraft *draft) {
    Vault vault = {draft->template.id, draft->template, .is_fixed = draft->is_fixed};
    PointList open_cells = list_open_cells(context->world, &vault.grid);
    fill_holes(&vault.grid);
    VEC_EACH (cell, open_cells)
        fill_corners(&vault.grid, *cell);
    fill_holes(&vault.grid);
    VEC_EACH (cell, open_cells)
        for (Direction direction = NORTH; direction <= WEST; direction++)
            if (is_outside(&vault.grid, point_step(*cell, direction)))
                VEC_PUSH(vault.approaches, point_step(*cell, direction));
    if (vault.approaches.count == 0)
        load_context_add_fault(context, draft->location,
                               "the vault has no entrance: its outline needs a walkable cell, a "
                               "door or a marker");
    VEC_FREE(open_cells);
    return vault;
}
