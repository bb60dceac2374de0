#include "game/rules/fields.h"

#include "definitions/random.h"
#include "game/perception/level_mutation.h"
#include "game/rules/effect_executor.h"
#include "game/rules/level_reset.h"
#include "game/rules/terrain.h"
#include "game/state/hero_registry.h"
#include "game/state/spatial_query.h"

typedef struct {
    Point cell;
    FieldCell field;
} FieldChange;

typedef VEC(FieldChange) FieldChangeList;

// Only the appearance counts, so that a field does not give away a secret.
static bool can_hold_field(const Level *level, Point cell, const FieldDefinition *field) {
    const TileDefinition *tile = level_get_apparent_tile(level, cell);
    return level_contains_cell(level, cell) &&
           (tile->is_walkable || !tile->is_opaque || (field->is_burning && tile->burnt_code));
}

static FieldCell derive_field(FieldCell *parent, const FieldDefinition *definition) {
    FieldCell field = {definition, parent->owner_id, .spread_steps_left = definition->spread_steps,
                       .rng = {rng_next(&parent->rng)}};
    field.turns_left = random_roll_range(&field.rng, definition->turns);
    return field;
}

// The tiles change first, because that updates vision, which is stale during a batch.
static void apply_changes(Game *game, Level *level, FieldChangeList *changes) {
    VEC_EACH (change, *changes) {
        TileCode burnt_code = level_get_tile(level, change->cell)->burnt_code;
        if (change->field.definition && change->field.definition->is_burning && burnt_code &&
            !terrain_replace_tile(game, level, change->cell, burnt_code))
            change->field = (FieldCell){}; // or the tile would be ignited for ever
    }
    FieldBatch batch = {.level = level};
    VEC_EACH (change, *changes)
        mutation_set_field(game, &batch, change->cell, change->field);
    mutation_finish_fields(game, &batch);
    VEC_FREE(*changes);
}

void field_create(Game *game, Level *level, const PointList *cells, FieldCell prototype) {
    FieldChangeList changes = {};
    VEC_EACH (cell, *cells) {
        FieldCell field = derive_field(&prototype, prototype.definition);
        field.turns_left = prototype.turns_left ? prototype.turns_left : field.turns_left;
        if (can_hold_field(level, *cell, field.definition))
            VEC_PUSH(changes, (FieldChange){*cell, field});
    }
    apply_changes(game, level, &changes);
    // Otherwise every spell would postpone the reset of a busy level.
    if (!level->last_mechanism_time_ms)
        level_reset_record_change(game, level);
}

static void spread_field(const Level *level, Point cell, FieldCell *field,
                         FieldChangeList *changes) {
    const FieldDefinition *definition = field->definition;
    for (Direction direction = NORTH; direction <= WEST; direction++) {
        Point next = point_step(cell, direction);
        const FieldCell *other = level_get_field(level, next);
        bool is_ignited = definition->is_burning && (level_get_tile(level, next)->burnt_code ||
                                                     (other && other->definition->is_flammable));
        bool is_drifting = field->spread_steps_left > 0 && field->turns_left > 0 && !other;
        if (!rng_roll_percent(&field->rng, definition->spread_percent) ||
            !(is_ignited || is_drifting) || !can_hold_field(level, next, definition))
            continue;
        FieldCell copy = derive_field(field, definition);
        if (!is_ignited) {
            copy.turns_left = field->turns_left;
            copy.spread_steps_left = field->spread_steps_left - 1;
        }
        VEC_PUSH(*changes, (FieldChange){next, copy});
    }
}

static bool is_nearest(const Hero *hero, const HeroList *rivals, Point cell) {
    VEC_EACH (rival, *rivals)
        if (point_is_nearer(cell, (*rival)->creature.position, hero->creature.position))
            return false;
    return true;
}

void field_run_round(Game *game, const Hero *hero) {
    Level *level = hero->creature.level;
    if (!level->field_count)
        return;
    HeroList rivals = {};
    for (SpatialIterator nearby =
             spatial_query_radius(level, hero->creature.position, 3 * level->max_sight_radius);
         spatial_next_hero(&nearby);)
        if (hero_is_targetable(nearby.hero))
            VEC_PUSH(rivals, nearby.hero);

    // Every cell ages before any is spread to, so that a field moves one cell a round.
    FieldChangeList changes = {}, spreads = {};
    Bounds range = bounds_make_square(hero->creature.position, level->max_sight_radius);
    for (Point cell = range.min; cell.y <= range.max.y; cell.y++) {
        for (cell.x = range.min.x; cell.x <= range.max.x; cell.x++) {
            const FieldCell *current = level_get_field(level, cell);
            if (!current || !is_nearest(hero, &rivals, cell))
                continue;
            FieldCell field = *current;
            field.turns_left--;
            spread_field(level, cell, &field, &spreads);
            const FieldDefinition *successor = field.definition->successor;
            if (field.turns_left <= 0)
                field = successor ? derive_field(&field, successor) : (FieldCell){};
            VEC_PUSH(changes, (FieldChange){cell, field});
        }
    }
    VEC_EACH (spread, spreads)
        VEC_PUSH(changes, *spread);
    apply_changes(game, level, &changes);
    VEC_FREE(spreads);
    VEC_FREE(rivals);
}

void field_affect_creature(Game *game, Creature *creature) {
    const FieldCell *field = level_get_field(creature->level, creature->position);
    if (!field || (field->owner_id && creature->hero && creature->hero->id != field->owner_id))
        return;
    // The hero that made the field is credited with what it does to monsters.
    Hero *owner =
        field->owner_id && creature->monster ? hero_registry_find(game, field->owner_id) : nullptr;
    bool is_present =
        owner && owner->creature.level == creature->level && hero_is_targetable(owner);
    effect_run_list(game, effect_context_at(is_present ? &owner->creature : nullptr, creature),
                    field->definition->turn_effects);
}
