#include "reference_perception.h"

#include "base/int_math.h"

static constexpr int BLIND_RADIUS = 1;
static constexpr int UNLIT_RADIUS = 2;
static constexpr int LIT_RADIUS = 12;
static constexpr int GLOW_RADIUS = 1;

static BitGrid create_grid(const Level *level, bool outside_value) {
    return bitgrid_new(level->level_template->width, level->level_template->height, outside_value);
}

static void mark_fov(const ReferencePerception *reference, const BitGrid *walls, Point origin,
                     int radius, BitGrid *output) {
    Fov fov;
    fov_compute(&fov, reference->algorithm, walls, origin, min_int(radius, FOV_MAX_RADIUS));
    for (FovIterator iterator = {.fov = &fov}; fov_next_cell(&iterator);)
        bitgrid_set(output, iterator.position, true);
}

// Doors block static lights, whether open or closed. Opaque fields do not.
static void mark_walls_and_lights(ReferencePerception *reference) {
    const Level *level = reference->level;
    BitGrid light_blockers = create_grid(level, true);
    for (int i = 0; i < reference_count_cells(level); i++) {
        Point cell = reference_get_cell(level, i);
        const TileDefinition *tile = &level->tile_definitions[level->tiles[i]];
        const FieldCell *field = level_get_field(level, cell);
        if (tile->is_opaque || (field && field->definition->is_opaque))
            bitgrid_set(&reference->walls, cell, true);
        if (tile->is_opaque || tile->closed_code)
            bitgrid_set(&light_blockers, cell, true);
    }
    for (int i = 0; i < reference_count_cells(level); i++) {
        Point cell = reference_get_cell(level, i);
        const FieldCell *field = level_get_field(level, cell);
        int radius = max_int(level->tile_definitions[level->tiles[i]].light_radius,
                             field && field->definition->is_glowing ? GLOW_RADIUS : 0);
        if (radius)
            mark_fov(reference, &light_blockers, cell, radius, &reference->lit_cells);
    }
    bitgrid_free(&light_blockers);
}

static int get_light_radius(const Hero *hero) {
    return hero->record.is_light_out ? 0 : max_int(hero->creature.stats[STAT_LIGHT], 0);
}

static void mark_visible_lit_cells(const ReferencePerception *reference, const Hero *hero,
                                   BitGrid *visible_cells) {
    const Level *level = reference->level;
    bool has_daylight = level->level_template->has_daylight;
    BitGrid hero_lit_cells = create_grid(level, false);
    VEC_EACH (other, level->heroes)
        if (*other != hero && get_light_radius(*other) && !has_daylight)
            mark_fov(reference, &reference->walls, (*other)->creature.position,
                     get_light_radius(*other), &hero_lit_cells);

    Fov line_of_sight;
    fov_compute(&line_of_sight, reference->algorithm, &reference->walls, hero->creature.position,
                LIT_RADIUS);
    for (FovIterator iterator = {.fov = &line_of_sight}; fov_next_cell(&iterator);) {
        bool is_floor = !bitgrid_get(&reference->walls, iterator.position);
        bool is_lit = bitgrid_get(&reference->lit_cells, iterator.position) ||
                      bitgrid_get(&hero_lit_cells, iterator.position);
        if (has_daylight || (is_floor && is_lit))
            bitgrid_set(visible_cells, iterator.position, true);
        // A wall is visible if it is adjacent to a visible lit floor cell.
        for (Direction direction = 0; is_floor && is_lit && direction < DIRECTION_COUNT;
             direction++) {
            Point neighbor = point_step(iterator.position, direction);
            if (fov_contains(&line_of_sight, neighbor) && bitgrid_get(&reference->walls, neighbor))
                bitgrid_set(visible_cells, neighbor, true);
        }
    }
    bitgrid_free(&hero_lit_cells);
}

static ReferenceVision compute_vision(const ReferencePerception *reference, const Hero *hero) {
    const Level *level = reference->level;
    const Creature *creature = &hero->creature;
    ReferenceVision vision = {hero, create_grid(level, false), create_grid(level, false),
                              create_grid(level, false)};
    bool is_blind = model_has_status_flag(creature, STATUS_BLIND);
    int radius = clamp_int(max_int(get_light_radius(hero), creature->stats[STAT_NIGHT_VISION]),
                           UNLIT_RADIUS, FOV_MAX_RADIUS);
    mark_fov(reference, &reference->walls, creature->position, is_blind ? BLIND_RADIUS : radius,
             &vision.clear_cells);
    if (!is_blind)
        mark_visible_lit_cells(reference, hero, &vision.clear_cells);
    for (int i = 0; level->level_template->is_misty && i < reference_count_cells(level); i++) {
        Point cell = reference_get_cell(level, i);
        if (bitgrid_get(&vision.clear_cells, cell) &&
            !point_is_in_range(creature->position, cell, max_int(UNLIT_RADIUS, radius / 2))) {
            bitgrid_set(&vision.clear_cells, cell, false);
            bitgrid_set(&vision.dim_cells, cell, true);
        }
    }
    if (creature->stats[STAT_HEAT_VISION] > 0)
        mark_fov(reference, &reference->walls, creature->position,
                 creature->stats[STAT_HEAT_VISION], &vision.heat_cells);
    return vision;
}

ReferencePerception reference_compute(const Sim *sim, const Hero *hero) {
    const Level *level = hero->creature.level;
    ReferencePerception reference = {level, sim->server_settings.game.fov_algorithm,
                                     create_grid(level, true),
                                     .lit_cells = create_grid(level, false)};
    mark_walls_and_lights(&reference);
    VEC_EACH (other, level->heroes)
        if (*other == hero ||
            (model_are_companions(hero, *other) && hero->record.is_sharing_vision &&
             (*other)->record.is_sharing_vision))
            VEC_PUSH(reference.visions, compute_vision(&reference, *other));
    return reference;
}

void reference_free(ReferencePerception *reference) {
    VEC_EACH (vision, reference->visions) {
        bitgrid_free(&vision->clear_cells);
        bitgrid_free(&vision->dim_cells);
        bitgrid_free(&vision->heat_cells);
    }
    VEC_FREE(reference->visions);
    bitgrid_free(&reference->walls);
    bitgrid_free(&reference->lit_cells);
}

Visibility reference_get_cell_visibility(const ReferencePerception *reference, Point cell) {
    bool is_dim = false;
    VEC_EACH (vision, reference->visions) {
        if (bitgrid_get(&vision->clear_cells, cell))
            return VISIBILITY_CLEAR;
        is_dim |= bitgrid_get(&vision->dim_cells, cell);
    }
    return is_dim ? VISIBILITY_DIM : VISIBILITY_NONE;
}

// Whether `viewer` can perceive `creature` only by heat.
static bool is_concealed(const Hero *viewer, const Creature *creature) {
    bool is_ally = creature->hero == viewer || model_are_companions(viewer, creature->hero);
    return (model_has_status_flag(creature, STATUS_INVISIBLE) && !is_ally) ||
           (model_has_trait(creature, TRAIT_SHADE) && get_light_radius(viewer));
}

Visibility reference_get_creature_visibility(const ReferencePerception *reference, const Hero *hero,
                                             const Creature *creature) {
    bool is_dim = false, is_warm = false;
    VEC_EACH (vision, reference->visions) {
        is_warm |= bitgrid_get(&vision->heat_cells, creature->position) &&
                   !model_has_trait(creature, TRAIT_COLD);
        if (is_concealed(vision->hero, creature))
            continue;
        if (bitgrid_get(&vision->clear_cells, creature->position))
            return VISIBILITY_CLEAR;
        is_dim |= bitgrid_get(&vision->dim_cells, creature->position);
    }
    if (is_warm)
        return VISIBILITY_HEAT;
    if (!is_dim)
        return VISIBILITY_NONE;
    return model_are_companions(hero, creature->hero) ? VISIBILITY_CLEAR : VISIBILITY_DIM;
}
