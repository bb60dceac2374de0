#include "game/perception/level_mutation.h"

#include "base/int_math.h"
#include "game/perception/perception_update.h"
#include "game/perception/vision.h"
#include "game/state/dirty_tracking.h"
#include "game/state/fixed_lighting.h"
#include "game/state/spatial_query.h"

// Recomputes the vision that a change of opacity or lighting within `changed` can affect.
static void refresh_vision(Game *game, Level *level, Bounds changed) {
    for (SpatialIterator nearby =
             spatial_query_bounds(level, bounds_expand(changed, level->max_sight_radius));
         spatial_next_creature(&nearby);) {
        Point position = nearby.creature->position;
        vision_invalidate_cell(nearby.creature,
                               (Point){clamp_int(position.x, changed.min.x, changed.max.x),
                                       clamp_int(position.y, changed.min.y, changed.max.y)});
    }
    // A door also passes or blocks light, which affects heroes that cannot see the door itself.
    int light_reach = max_int(2 * level->max_light_radius, level->max_tile_light_radius + 1);
    int radius = max_int(level->max_sight_radius, FAR_SIGHT_RADIUS + light_reach);
    for (SpatialIterator nearby = spatial_query_bounds(level, bounds_expand(changed, radius));
         spatial_next_hero(&nearby);)
        perception_refresh_hero(game, nearby.hero);
}

void mutation_change_tile(Game *game, Level *level, Point cell, TileCode code) {
    const TileDefinition *old_tile = level_get_tile(level, cell),
                         *tile = &level->tile_definitions[code];
    level_set_tile(level, cell, code);
    perception_on_cell_changed(game, level, cell);
    if (tile->is_opaque != old_tile->is_opaque || lighting_differs(tile, old_tile))
        refresh_vision(game, level, (Bounds){cell, cell});
}

static bool affects_vision(const FieldDefinition *field) {
    return field && (field->is_opaque || field->is_glowing);
}

void mutation_set_field(Game *game, FieldBatch *batch, Point cell, FieldCell field) {
    const FieldCell *old_field = level_get_field(batch->level, cell);
    const FieldDefinition *old_definition = old_field ? old_field->definition : nullptr;
    level_set_field(batch->level, cell, field);
    dirty_mark_sector(game, level_get_sector(batch->level, cell));
    if (old_definition == field.definition)
        return;
    Bounds cell_bounds = {cell, cell};
    batch->changed = batch->has_changes ? bounds_unite(batch->changed, cell_bounds) : cell_bounds;
    batch->has_changes = true;
    batch->affects_vision |= affects_vision(old_definition) || affects_vision(field.definition);
}

void mutation_finish_fields(Game *game, const FieldBatch *batch) {
    if (batch->affects_vision) {
        lighting_update(batch->level, batch->changed);
        refresh_vision(game, batch->level, batch->changed);
    }
    if (batch->has_changes)
        perception_mark_area(game, batch->level, batch->changed);
}

// Returns the cells that the creature's light reached before the move.
static Fov begin_move(Game *game, Creature *creature, Point to) {
    Fov lit_cells = creature->hero ? vision_get_lit_cells(game, creature->hero) : (Fov){};
    perception_mark_observers(game, creature);
    if (creature->monster)
        dirty_mark_monster(game, creature->monster);
    level_remove_creature(creature);
    level_add_creature(creature->level, creature, to);
    return lit_cells;
}

static void finish_move(Game *game, Creature *creature, const Fov *old_lit_cells) {
    if (creature->hero) {
        perception_refresh_hero(game, creature->hero);
        perception_on_light_changed(game, creature->level, creature->hero, old_lit_cells);
        dirty_mark_hero(game, creature->hero);
    } else {
        dirty_mark_monster(game, creature->monster);
    }
    perception_mark_observers(game, creature);
}

void mutation_move_creature(Game *game, Creature *creature, Point to) {
    Fov lit_cells = begin_move(game, creature, to);
    finish_move(game, creature, &lit_cells);
}

void mutation_swap_creatures(Game *game, Creature *one, Creature *other) {
    Point first_position = one->position;
    Fov first_lit_cells = begin_move(game, one, other->position);
    Fov second_lit_cells = begin_move(game, other, first_position);
    finish_move(game, one, &first_lit_cells);
    finish_move(game, other, &second_lit_cells);
}
