#include "game/perception/vision.h"

#include "base/int_math.h"
#include "game/state/spatial_query.h"

// The rows of a Fov that lie within FAR_SIGHT_RADIUS.
static constexpr int FAR_FIRST_ROW = FOV_MAX_RADIUS - FAR_SIGHT_RADIUS;
static constexpr int FAR_LAST_ROW = FOV_MAX_RADIUS + FAR_SIGHT_RADIUS;

const Fov *vision_get_fov(Game *game, const Creature *creature, FovCache *cache, int radius) {
    if (!cache->fov)
        cache->fov = NEW(Fov);
    if (!cache->is_valid || cache->fov->radius != radius ||
        !point_equal(cache->fov->origin, creature->position)) {
        fov_compute(cache->fov, game->settings.fov_algorithm, &creature->level->opaque_cells,
                    creature->position, radius);
        cache->is_valid = true;
        game->fov_compute_count++;
    }
    return cache->fov;
}

static void invalidate_fov_cache(FovCache *cache, Point cell) {
    // Tests the bounding square, since a line to a cell in range may touch a cell just out of
    // range.
    if (cache->is_valid && point_count_steps(cache->fov->origin, cell) <= cache->fov->radius)
        cache->is_valid = false;
}

void vision_invalidate_cell(Creature *creature, Point cell) {
    invalidate_fov_cache(&creature->fov_cache, cell);
    if (creature->hero) {
        invalidate_fov_cache(&creature->hero->perception.far_fov, cell);
        invalidate_fov_cache(&creature->hero->perception.heat_fov, cell);
        invalidate_fov_cache(&creature->hero->perception.light_fov, cell);
    }
}

void vision_reset_hero(Hero *hero) {
    hero->creature.fov_cache.is_valid = hero->perception.far_fov.is_valid =
        hero->perception.heat_fov.is_valid = hero->perception.light_fov.is_valid = false;
    hero->perception.sight = (Vision){};
}

static int get_radius_stat(const Hero *hero, Stat stat) {
    return clamp_int(hero->creature.stats[stat], 0, FOV_MAX_RADIUS);
}

int vision_get_light_radius(const Hero *hero) {
    return hero->record.is_light_out ? 0 : get_radius_stat(hero, STAT_LIGHT);
}

int vision_get_heat_radius(const Hero *hero) {
    return get_radius_stat(hero, STAT_HEAT_VISION);
}

static int get_sight_radius(const Hero *hero) {
    if (hero->creature.status_flags & STATUS_BLIND)
        return 1;
    return max_int(DARK_SIGHT_RADIUS, max_int(vision_get_light_radius(hero),
                                              get_radius_stat(hero, STAT_NIGHT_VISION)));
}

// Returns the cells that the hero's light reaches. With equal radii, it shares the sight cache.
static const Fov *get_light_fov(Game *game, Hero *hero) {
    int light_radius = vision_get_light_radius(hero);
    FovCache *cache = light_radius == get_sight_radius(hero) ? &hero->creature.fov_cache
                                                             : &hero->perception.light_fov;
    return vision_get_fov(game, &hero->creature, cache, light_radius);
}

Fov vision_get_lit_cells(Game *game, Hero *hero) {
    return vision_get_light_radius(hero) && hero->creature.level ? *get_light_fov(game, hero)
                                                                 : (Fov){};
}

static bool is_light_in_range(const Hero *hero, const Fov *lit_cells) {
    return lit_cells->radius && point_count_steps(hero->creature.position, lit_cells->origin) <=
                                    FAR_SIGHT_RADIUS + lit_cells->radius;
}

LightDelta vision_get_light_delta(Game *game, Hero *hero, const Fov *old_lit_cells) {
    LightDelta delta = {*old_lit_cells, vision_get_lit_cells(game, hero)};
    fov_subtract(&delta.lost, &delta.gained);
    fov_subtract(&delta.gained, old_lit_cells);
    return delta;
}

bool vision_is_affected_by_light(const Hero *hero, const LightDelta *delta) {
    if (!is_light_in_range(hero, &delta->lost) && !is_light_in_range(hero, &delta->gained))
        return false;
    // far_fov is computed only while a light is in range, so it may be stale.
    const Fov *far_fov = hero->perception.far_fov.fov;
    if (!hero->perception.far_fov.is_valid ||
        !point_equal(far_fov->origin, hero->creature.position))
        return true;
    return fov_intersects(&delta->lost, far_fov) || fov_intersects(&delta->gained, far_fov);
}

bool vision_is_hero_lit(Game *game, const Hero *hero) {
    const Level *level = hero->creature.level;
    Point cell = hero->creature.position;
    if (vision_get_light_radius(hero) || level->level_template->has_daylight ||
        bitgrid_get(&level->lit_cells, cell))
        return true;
    for (SpatialIterator nearby = spatial_query_radius(level, cell, level->max_light_radius);
         spatial_next_hero(&nearby);)
        if (vision_get_light_radius(nearby.hero) &&
            fov_contains(get_light_fov(game, nearby.hero), cell))
            return true;
    return false;
}

// Fills `lit` with the cells that lights other than the hero's reach. Returns whether there are
// any.
static bool collect_other_lights(Game *game, const Hero *hero, Fov *lit) {
    const Level *level = hero->creature.level;
    lit->origin = hero->creature.position;
    lit->radius = FAR_SIGHT_RADIUS;
    fov_read_grid(&level->lit_cells, lit->origin, FAR_SIGHT_RADIUS, lit->rows);

    int radius = FAR_SIGHT_RADIUS + level->max_light_radius;
    for (SpatialIterator nearby = spatial_query_radius(level, hero->creature.position, radius);
         spatial_next_hero(&nearby);)
        if (nearby.hero != hero && vision_get_light_radius(nearby.hero))
            fov_add(lit, get_light_fov(game, nearby.hero));

    uint64_t any_lit = 0;
    for (int row = FAR_FIRST_ROW; row <= FAR_LAST_ROW; row++)
        any_lit |= lit->rows[row];
    return any_lit >> FAR_FIRST_ROW & ((2ULL << 2 * FAR_SIGHT_RADIUS) - 1);
}

// A wall is visible only next to visible lit ground, so that a light behind it is not revealed.
static void add_visible_lit_cells(Game *game, Hero *hero, Fov *cells) {
    const Level *level = hero->creature.level;
    Fov lit;
    if (!level->level_template->has_daylight && !collect_other_lights(game, hero, &lit))
        return;

    const Fov *line_of_sight =
        vision_get_fov(game, &hero->creature, &hero->perception.far_fov, FAR_SIGHT_RADIUS);
    cells->radius = max_int(cells->radius, FAR_SIGHT_RADIUS);
    if (level->level_template->has_daylight) {
        fov_add(cells, line_of_sight);
        return;
    }
    uint64_t walls[FOV_DIAMETER], ground[FOV_DIAMETER];
    fov_read_grid(&level->opaque_cells, hero->creature.position, FAR_SIGHT_RADIUS, walls);
    ground[FAR_FIRST_ROW - 1] = ground[FAR_LAST_ROW + 1] = 0;
    for (int row = FAR_FIRST_ROW; row <= FAR_LAST_ROW; row++)
        ground[row] = line_of_sight->rows[row] & lit.rows[row] & ~walls[row];
    for (int row = FAR_FIRST_ROW; row <= FAR_LAST_ROW; row++) {
        uint64_t adjacent = ground[row - 1] | ground[row] | ground[row + 1];
        adjacent |= adjacent << 1 | adjacent >> 1;
        cells->rows[row] |= ground[row] | (line_of_sight->rows[row] & adjacent & walls[row]);
    }
}

void vision_compute_sight(Game *game, Hero *hero) {
    Level *level = hero->creature.level;
    int radius = get_sight_radius(hero);
    int heat_radius = vision_get_heat_radius(hero);
    level->max_sight_radius = max_int(level->max_sight_radius, max_int(radius, heat_radius));
    level->max_light_radius = max_int(level->max_light_radius, vision_get_light_radius(hero));

    Vision *sight = &hero->perception.sight;
    sight->cells = *vision_get_fov(game, &hero->creature, &hero->creature.fov_cache, radius);
    if (!(hero->creature.status_flags & STATUS_BLIND))
        add_visible_lit_cells(game, hero, &sight->cells);
    sight->bounds = fov_get_bounds(&sight->cells);
    sight->radius = radius;
    sight->clear_radius =
        level->level_template->is_misty ? max_int(DARK_SIGHT_RADIUS, radius / 2) : 0;
    sight->is_night_vision =
        get_radius_stat(hero, STAT_NIGHT_VISION) > vision_get_light_radius(hero) &&
        !level->level_template->has_daylight;
    if (heat_radius)
        vision_get_fov(game, &hero->creature, &hero->perception.heat_fov, heat_radius);
    hero->perception.heat_fov.is_valid = heat_radius > 0;
}

bool vision_is_in_heat_fov(const Hero *hero, Point cell) {
    return hero->perception.heat_fov.is_valid && fov_contains(hero->perception.heat_fov.fov, cell);
}

bool vision_is_cell_lit(const Level *level, Point cell) {
    if (level->level_template->has_daylight || bitgrid_get(&level->lit_cells, cell))
        return true;
    for (SpatialIterator nearby = spatial_query_radius(level, cell, level->max_light_radius);
         spatial_next_hero(&nearby);) {
        int radius = vision_get_light_radius(nearby.hero);
        if (radius && point_is_in_range(nearby.creature->position, cell, radius) &&
            fov_contains(&nearby.hero->perception.sight.cells, cell))
            return true;
    }
    return false;
}

bool vision_is_creature_watched(const Creature *creature) {
    const Level *level = creature->level;
    for (SpatialIterator nearby =
             spatial_query_radius(level, creature->position, level->max_sight_radius);
         spatial_next_hero(&nearby);)
        if (nearby.creature != creature && !nearby.hero->turn.is_paused &&
            vision_sense_creature(nearby.hero, creature) >= VISIBILITY_DIM)
            return true;
    return false;
}

static bool is_concealed(const Hero *hero, const Creature *creature) {
    if (creature->status_flags & STATUS_INVISIBLE)
        return !creature->hero ||
               (creature->hero != hero && !party_are_companions(hero, creature->hero));
    return creature_has_trait(creature, TRAIT_SHADE) && vision_get_light_radius(hero);
}

Visibility vision_sense_creature(const Hero *hero, const Creature *creature) {
    Visibility sense = view_get_visibility_in_vision(&hero->perception.sight, creature->position);
    if (sense && is_concealed(hero, creature))
        sense = VISIBILITY_NONE;
    if (sense != VISIBILITY_CLEAR && vision_is_in_heat_fov(hero, creature->position) &&
        !creature_has_trait(creature, TRAIT_COLD))
        return VISIBILITY_HEAT;
    return sense;
}
