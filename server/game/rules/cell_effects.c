// The effects that apply to a cell or to an area.
#include "game/perception/level_mutation.h"
#include "game/perception/notify.h"
#include "game/perception/perception_update.h"
#include "game/perception/vision.h"
#include "game/rules/aggro.h"
#include "game/rules/effect_handlers.h"
#include "game/rules/exposure.h"
#include "game/rules/fields.h"
#include "game/rules/ground_items.h"
#include "game/rules/hero_stats.h"
#include "game/rules/item_generation.h"
#include "game/rules/monster_lifecycle.h"
#include "game/rules/terrain.h"
#include "game/state/spatial_query.h"

// Summoning stops while this many strays are within sight range of the cell.
static constexpr int MAX_NEARBY_STRAYS = 16;
static constexpr int MAX_SUMMON_STEPS = 5;

// The caller frees the result.
static PointList find_cells(const Game *game, const EffectApplication *application) {
    const EffectContext *context = &application->context;
    PointList cells = {};
    if (application->effect->radius) {
        Fov area;
        fov_compute(&area, game->settings.fov_algorithm, &context->level->opaque_cells,
                    context->cell, application->effect->radius);
        for (FovIterator walk = {.fov = &area}; fov_next_cell(&walk);)
            VEC_PUSH(cells, walk.position);
    } else if (context->area) {
        VEC_EACH (cell, *context->area)
            VEC_PUSH(cells, *cell);
    } else {
        VEC_PUSH(cells, context->cell);
    }
    return cells;
}

static int count_strays(const Level *level, Point cell) {
    int count = 0;
    for (SpatialIterator nearby = spatial_query_radius(level, cell, level->max_sight_radius);
         spatial_next_monster(&nearby);)
        count += nearby.monster->is_stray;
    return count;
}

void effect_summon(Game *game, const EffectApplication *application) {
    Level *level = application->context.level;
    Point centre = application->context.cell, cell;
    for (int count = effect_roll_amount(application);
         count > 0 && count_strays(level, centre) < MAX_NEARBY_STRAYS &&
         level_find_free_cell_within(level, game->step.path_map, centre, MAX_SUMMON_STEPS, &cell);
         count--)
        monster_summon(game, level, application->effect->operand.monster, cell, application->rng);
}

void effect_drop(Game *game, const EffectApplication *application) {
    Level *level = application->context.level;
    Point cell = application->context.cell;
    // A container is not walkable, so its contents fall at the feet of whoever opened it.
    const Creature *target = application->context.target;
    if (!level_get_tile(level, cell)->is_walkable)
        cell = target && target->level == level && point_count_steps(target->position, cell) == 1
                   ? target->position
                   : level_find_nearest_free_cell(level, game->step.path_map, cell);
    const ItemDefinition *item = item_roll_variant(game, application->effect->operand.item,
                                                   level->level_template->depth, application->rng);
    ItemStack stack = {item, effect_roll_amount(application)};
    ground_item_drop(game, level, (GroundItem){cell, .stack = stack});
}

void effect_change_tiles(Game *game, const EffectApplication *application) {
    Level *level = application->context.level;
    const Effect *effect = application->effect;
    PointList cells = find_cells(game, application);
    VEC_EACH (cell, cells)
        // A secret also changes with its disguise, or being left out would reveal it.
        if (!effect->replaced_tile || level_get_tile(level, *cell) == effect->replaced_tile ||
            level_get_apparent_tile(level, *cell) == effect->replaced_tile)
            terrain_replace_tile(game, level, *cell, effect->operand.tile->code);
    VEC_FREE(cells);
}

void effect_create_field(Game *game, const EffectApplication *application) {
    const Creature *source = application->context.source;
    PointList cells = find_cells(game, application);
    field_create(game, application->context.level, &cells,
                 (FieldCell){application->effect->operand.field,
                             source && source->hero ? source->hero->id : 0,
                             effect_roll_amount(application), .rng = {rng_next(application->rng)}});
    VEC_FREE(cells);
}

static void put_out_light(Game *game, const EffectContext *context, Hero *hero) {
    const Creature *source = context->source;
    bool is_own_doing = &hero->creature == (source ? source : context->target);
    bool is_affected = is_own_doing
                           ? !hero->turn.is_paused
                           : !(source && source->hero) && exposure_includes_hero(game, hero);
    if (!is_affected || !vision_get_light_radius(hero))
        return;
    Fov lit_cells = vision_get_lit_cells(game, hero);
    hero->record.is_light_out = true;
    notify_hero(game, hero, (Message){.id = NOTE_LIGHT_SNUFFED});
    hero_refresh_stats(game, hero, &lit_cells);
}

void effect_darken(Game *game, const EffectApplication *application) {
    FieldBatch batch = {.level = application->context.level};
    PointList cells = find_cells(game, application);
    VEC_EACH (cell, cells) {
        const FieldCell *field = level_get_field(batch.level, *cell);
        if (field && field->definition->is_glowing)
            mutation_set_field(game, &batch, *cell, (FieldCell){});
    }
    mutation_finish_fields(game, &batch);
    VEC_EACH (cell, cells) {
        const Creature *creature = level_find_creature(batch.level, *cell);
        if (creature && creature->hero)
            put_out_light(game, &application->context, creature->hero);
    }
    VEC_FREE(cells);
}

void effect_make_noise(Game *game, const EffectApplication *application) {
    const EffectContext *context = &application->context;
    int radius = effect_roll_amount(application);
    MonsterList listeners = {};
    for (SpatialIterator nearby = spatial_query_radius(context->level, context->cell, radius);
         spatial_next_monster(&nearby);)
        if (nearby.creature != context->source &&
            !creature_has_trait(nearby.creature, TRAIT_DEAF) &&
            point_is_in_range(context->cell, nearby.creature->position, radius))
            VEC_PUSH(listeners, nearby.monster);
    VEC_EACH (listener, listeners) {
        Creature *creature = &(*listener)->creature;
        if (creature->health == 0)
            continue;
        aggro_draw_to_cell(game, *listener, context->cell);
        effect_run_list(game, effect_context_at(creature, creature),
                        (*listener)->definition->noise_effects);
    }
    VEC_FREE(listeners);
}

void effect_reveal(Game *game, const EffectApplication *application) {
    PointList cells = find_cells(game, application);
    VEC_EACH (cell, cells)
        terrain_reveal_secret(game, application->context.level, *cell);
    VEC_FREE(cells);
}
