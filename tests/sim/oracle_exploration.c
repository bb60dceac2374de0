// Checks that a hero's explored maps change only in cells that it has seen.
#include "game/perception/vision.h"
#include "oracle.h"
#include "reference_perception.h"

SPY_ON(vision_compute_sight);

// The caller frees the result.
static ExploredCell *copy_explored_cells(const Hero *hero, const TrackedLevel *tracked_level) {
    ExploredCell *cells = NEW_ARRAY(ExploredCell, tracked_level->width * tracked_level->height);
    VEC_EACH (explored_map, hero->record.explored_maps) {
        if ((*explored_map)->layout_hash != tracked_level->layout_hash)
            continue;
        explored_map_unpack(*explored_map, tracked_level->width, tracked_level->height);
        for (int i = 0; i < tracked_level->width * tracked_level->height; i++)
            cells[i] = explored_map_get_cell(
                *explored_map, (Point){i % tracked_level->width, i / tracked_level->width});
    }
    return cells;
}

void oracle_begin_tracking(Sim *sim, Hero *hero, int iteration_count) {
    sim->tracked_hero = (TrackedHero){.hero = hero, .iterations_left = iteration_count};
    VEC_EACH (level, sim->server.game->level_cache.levels) {
        TrackedLevel tracked_level = {(*level)->layout_hash, (*level)->level_template->width,
                                      (*level)->level_template->height,
                                      .was_visible =
                                          NEW_ARRAY(bool, reference_count_cells(*level))};
        tracked_level.initial_cells = copy_explored_cells(hero, &tracked_level);
        VEC_PUSH(sim->tracked_hero.levels, tracked_level);
    }
    oracle_record_visible_cells(sim);
}

// Returns null if no hero is tracked, or if its level was loaded after tracking began.
static TrackedLevel *find_current_level(const TrackedHero *tracked_hero) {
    VEC_EACH (tracked_level, tracked_hero->levels)
        if (tracked_level->layout_hash == tracked_hero->hero->creature.level->layout_hash)
            return tracked_level;
    return nullptr;
}

void oracle_record_visible_cells(Sim *sim) {
    TrackedLevel *tracked_level = find_current_level(&sim->tracked_hero);
    if (!tracked_level)
        return;
    ReferencePerception reference = reference_compute(sim, sim->tracked_hero.hero);
    for (int i = 0; i < reference_count_cells(reference.level); i++)
        tracked_level->was_visible[i] |=
            reference_get_cell_visibility(&reference, reference_get_cell(reference.level, i)) !=
            VISIBILITY_NONE;
    reference_free(&reference);
}

void oracle_allow_mapping(Sim *sim) {
    TrackedLevel *tracked_level = find_current_level(&sim->tracked_hero);
    if (tracked_level)
        tracked_level->was_mapped = true;
}

void oracle_end_tracking(Sim *sim) {
    const Hero *hero = sim->tracked_hero.hero;
    VEC_EACH (tracked_level, sim->tracked_hero.levels) {
        ExploredCell *final_cells = copy_explored_cells(hero, tracked_level);
        for (int i = 0; i < tracked_level->width * tracked_level->height; i++)
            if (!reference_are_cells_equal(tracked_level->initial_cells[i], final_cells[i]) &&
                !tracked_level->was_visible[i] &&
                !(tracked_level->was_mapped && !tracked_level->initial_cells[i].tile))
                sim_report_violation(sim, INVARIANT_EXPLORED_WAS_VISIBLE,
                                     "%s: explored cell %d,%d changed without being visible",
                                     hero->name, i % tracked_level->width,
                                     i / tracked_level->width);
        free(final_cells);
        free(tracked_level->initial_cells);
        free(tracked_level->was_visible);
    }
    sim->result.counts[COUNT_EXPLORED_MAPS_CHECKED] += hero != nullptr;
    VEC_FREE(sim->tracked_hero.levels);
    sim->tracked_hero.hero = nullptr;
}

// An effect or a field may change what is visible several times within one action.
void spy_vision_compute_sight(Game *game, Hero *hero) {
    const Hero *tracked_hero = current_sim->tracked_hero.hero;
    real_vision_compute_sight(game, hero);
    if (tracked_hero && tracked_hero->creature.level == hero->creature.level &&
        (hero == tracked_hero || model_are_companions(hero, tracked_hero)))
        oracle_record_visible_cells(current_sim);
}
