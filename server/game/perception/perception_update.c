#include "game/perception/perception_update.h"

#include "base/int_math.h"
#include "game/perception/notify.h"
#include "game/perception/perception_query.h"
#include "game/perception/threat_detection.h"
#include "game/perception/vision.h"
#include "game/state/dirty_tracking.h"
#include "game/state/item_query.h"
#include "game/state/spatial_query.h"

static void record_cell(Game *game, const HeroGroup *group, Point cell) {
    const Level *level = group->heroes[0]->creature.level;
    const TileDefinition *tile = level_get_apparent_tile(level, cell);
    for (int i = 0; i < group->count; i++) {
        Hero *hero = group->heroes[i];
        const GroundItem *top = item_get_top_for_hero(game, hero, cell);
        ExploredCell current = {tile->code, top ? (uint16_t)(top->stack.item->index + 1) : 0};
        ExploredCell previous = explored_map_get_cell(hero->perception.explored_map, cell);
        if (!explored_map_set_cell(hero->perception.explored_map, cell, current))
            continue;
        dirty_mark_hero_record(game, hero);
        dirty_mark_view(game, hero);
        bool is_underfoot = point_equal(cell, hero->creature.position);
        bool is_new_item = top && !previous.item && !is_underfoot;
        if ((is_new_item || (!previous.tile && tile->depth_delta)) &&
            hero->turn.auto_action.type != AUTO_ACTION_FOLLOW &&
            threat_is_in_interrupt_range(hero, cell))
            notify_stop_auto_action(game, hero,
                                    (Message){NOTE_STOP_DISCOVERY, .is_private = group->count > 1,
                                              .what = make_translated_name(
                                                  is_new_item ? top->stack.item->appearance.name
                                                              : tile->appearance.name)});
    }
}

static void record_cells(Game *game, const HeroGroup *group, const Fov *cells) {
    for (FovIterator walk = {.fov = cells}; fov_next_cell(&walk);)
        record_cell(game, group, walk.position);
}

static void mark_group_views(Game *game, const HeroGroup *group, bool affects_threats) {
    for (int i = 0; i < group->count; i++) {
        dirty_mark_view(game, group->heroes[i]);
        group->heroes[i]->perception.has_stale_threats |= affects_threats;
    }
}

void perception_refresh_hero(Game *game, Hero *hero) {
    bool had_heat = hero->perception.heat_fov.is_valid;
    Fov old_cells = hero->perception.sight.cells;
    vision_compute_sight(game, hero);
    Fov new_cells = hero->perception.sight.cells;
    if (had_heat || vision_get_heat_radius(hero) || !fov_equal(&old_cells, &new_cells)) {
        // The cells that were already visible are current in the explored map.
        fov_subtract(&new_cells, &old_cells);
        HeroGroup group = perception_get_vision_group(hero);
        record_cells(game, &group, &new_cells);
        mark_group_views(game, &group, true);
    }
}

void perception_on_light_changed(Game *game, const Level *level, Hero *hero,
                                 const Fov *old_lit_cells) {
    // Shades appear or disappear, even if the visible cells stay the same.
    if (hero->creature.level && !old_lit_cells->radius != !vision_get_light_radius(hero)) {
        HeroGroup group = perception_get_vision_group(hero);
        mark_group_views(game, &group, true);
    }
    if (level->level_template->has_daylight)
        return;
    LightDelta delta = vision_get_light_delta(game, hero, old_lit_cells);
    int moved_distance = old_lit_cells->radius
                             ? point_count_steps(old_lit_cells->origin, hero->creature.position)
                             : 0;
    int radius =
        FAR_SIGHT_RADIUS + max_int(old_lit_cells->radius + moved_distance, delta.gained.radius);
    for (SpatialIterator nearby = spatial_query_radius(level, hero->creature.position, radius);
         spatial_next_hero(&nearby);)
        if (nearby.hero != hero && vision_is_affected_by_light(nearby.hero, &delta))
            perception_refresh_hero(game, nearby.hero);
}

void perception_share_vision(Game *game, const Hero *hero) {
    HeroGroup group = perception_get_vision_group(hero);
    for (int i = 0; group.count > 1 && i < group.count; i++)
        record_cells(game, &group, &group.heroes[i]->perception.sight.cells);
    mark_group_views(game, &group, true);
}

void perception_on_quests_changed(Game *game, Hero *hero) {
    HeroGroup group = perception_get_vision_group(hero), solo_group = {{hero}, 1};
    for (int i = 0; hero->creature.level && i < group.count; i++)
        record_cells(game, &solo_group, &group.heroes[i]->perception.sight.cells);
}

void perception_mark_observers(Game *game, const Creature *creature) {
    const Level *level = creature->level;
    SpatialIterator nearby =
        spatial_query_radius(level, creature->position, level->max_sight_radius);
    while (spatial_next_hero(&nearby)) {
        if (vision_sense_creature(nearby.hero, creature)) {
            HeroGroup group = perception_get_vision_group(nearby.hero);
            mark_group_views(game, &group, creature->monster || level->level_template->is_misty);
        }
    }
}

void perception_mark_area(Game *game, const Level *level, Bounds cells) {
    for (SpatialIterator nearby =
             spatial_query_bounds(level, bounds_expand(cells, level->max_sight_radius));
         spatial_next_hero(&nearby);) {
        HeroGroup group = perception_get_vision_group(nearby.hero);
        mark_group_views(game, &group, false);
    }
}

void perception_mark_creature_changed(Game *game, Creature *creature) {
    if (creature->hero)
        dirty_mark_hero(game, creature->hero);
    else
        dirty_mark_monster(game, creature->monster);
    perception_mark_observers(game, creature);
}

void perception_on_cell_changed(Game *game, const Level *level, Point cell) {
    dirty_mark_sector(game, level_get_sector(level, cell));
    for (SpatialIterator nearby = spatial_query_radius(level, cell, level->max_sight_radius);
         spatial_next_hero(&nearby);) {
        if (fov_contains(&nearby.hero->perception.sight.cells, cell)) {
            HeroGroup group = perception_get_vision_group(nearby.hero);
            record_cell(game, &group, cell);
        }
    }
}
