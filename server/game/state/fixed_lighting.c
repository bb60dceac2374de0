#include "game/state/fixed_lighting.h"

#include "base/int_math.h"

static bool blocks_light(const TileDefinition *tile) {
    return tile->is_opaque || tile->closed_code;
}

bool lighting_differs(const TileDefinition *one, const TileDefinition *other) {
    return one->light_radius != other->light_radius || blocks_light(one) != blocks_light(other);
}

static Bounds get_level_bounds(const Level *level) {
    return (Bounds){{0, 0}, {level->level_template->width - 1, level->level_template->height - 1}};
}

static void add_lights(Level *level, Bounds sources) {
    for (Point cell = sources.min; cell.y <= sources.max.y; cell.y++) {
        for (cell.x = sources.min.x; cell.x <= sources.max.x; cell.x++) {
            const FieldCell *field = level_get_field(level, cell);
            int radius = max_int(level_get_tile(level, cell)->light_radius,
                                 field && field->definition->is_glowing);
            if (!radius)
                continue;
            Fov lit_cells;
            fov_compute(&lit_cells, level->fov_algorithm, &level->light_blockers, cell, radius);
            for (FovIterator walk = {.fov = &lit_cells}; fov_next_cell(&walk);)
                bitgrid_set(&level->lit_cells, walk.position, true);
        }
    }
}

void lighting_init(Level *level) {
    int width = level->level_template->width, height = level->level_template->height;
    level->max_tile_light_radius = 1; // that of a glowing field
    for (int code = 0; code < TILE_CODE_COUNT; code++)
        level->max_tile_light_radius =
            max_int(level->max_tile_light_radius, level->tile_definitions[code].light_radius);
    level->lit_cells = bitgrid_new(width, height, false);
    level->light_blockers = bitgrid_new(width, height, true);
    for (Point cell = {0, 0}; cell.y < height; cell.y++)
        for (cell.x = 0; cell.x < width; cell.x++)
            if (blocks_light(level_get_tile(level, cell)))
                bitgrid_set(&level->light_blockers, cell, true);
    add_lights(level, get_level_bounds(level));
}

void lighting_update(Level *level, Bounds changed) {
    // A new blocker shades cells up to one radius behind it.
    int radius = level->max_tile_light_radius;
    Bounds stale = bounds_intersect(bounds_expand(changed, radius + 1), get_level_bounds(level));
    for (Point cell = stale.min; cell.y <= stale.max.y; cell.y++)
        for (cell.x = stale.min.x; cell.x <= stale.max.x; cell.x++)
            bitgrid_set(&level->lit_cells, cell, false);
    add_lights(level, bounds_intersect(bounds_expand(stale, radius), get_level_bounds(level)));
}

void lighting_on_tile_changed(Level *level, Point cell, const TileDefinition *old_tile) {
    const TileDefinition *tile = level_get_tile(level, cell);
    if (!lighting_differs(tile, old_tile))
        return;
    bitgrid_set(&level->light_blockers, cell, blocks_light(tile));
    lighting_update(level, (Bounds){cell, cell});
}
