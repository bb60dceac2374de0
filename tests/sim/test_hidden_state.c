// Checks that state which a hero cannot perceive changes no byte of output. The same seed runs
// twice. In the second run, decoys surround each hero while its view is built or its path is
// planned.
#include "cmocka_include.h"
#include "game/actions/path_planner.h"
#include "game/perception/map_reveal.h"
#include "game/perception/perception_query.h"
#include "game/snapshot/hazard_view.h"
#include "game/snapshot/view_builder.h"
#include "sim_assertions.h"
#include "sim_internal.h"

SPY_ON(hazard_view_fill);
SPY_ON(perception_sense_cell);
SPY_ON(planner_find_path);
SPY_ON(view_build_for_player);

static constexpr int DECOY_RADIUS = 6;
static constexpr TileCode HIDDEN_TRAP_CODE = '`';

typedef enum {
    RUN_WITHOUT_DECOYS,
    RUN_WITH_DECOYS,
    RUN_WITH_VIEW_LEAK,
    RUN_WITH_PLANNER_LEAK,
} RunMode;

typedef struct {
    Level *level;
    PointList trap_cells, field_cells;
    Monster monster; // only its wind-up is set
} Decoys;

static RunMode run_mode;
static uint64_t baseline_hash;
static bool is_planning;

// Hides a trap in every floor cell, and puts gas and a wind-up in cells that are not visible.
static void add_decoys(const Hero *hero, Decoys *decoys) {
    Level *level = hero->creature.level;
    *decoys = (Decoys){.level = level};
    if (run_mode == RUN_WITHOUT_DECOYS)
        return;
    FieldCell gas = {sim_find_field(current_sim, "gas"), .turns_left = 1};
    Bounds bounds = bounds_make_square(hero->creature.position, DECOY_RADIUS);
    for (Point cell = bounds.min; cell.y <= bounds.max.y; cell.y++) {
        for (cell.x = bounds.min.x; cell.x <= bounds.max.x; cell.x++) {
            const TileDefinition *tile = level_get_tile(level, cell);
            if (tile->code == FLOOR_CODE) {
                level->tiles[level_get_cell_index(level, cell)] = HIDDEN_TRAP_CODE;
                VEC_PUSH(decoys->trap_cells, cell);
            }
            if (!tile->is_walkable || real_perception_sense_cell(hero, cell))
                continue;
            VEC_PUSH(decoys->monster.wind_up.area.cells, cell);
            // Gas in every cell would leave all paths equally expensive.
            if (!level_get_field(level, cell) && (cell.x + cell.y) % 2) {
                level_set_field(level, cell, gas);
                VEC_PUSH(decoys->field_cells, cell);
            }
        }
    }
    VEC_PUSH(level->winding_monsters, &decoys->monster);
}

static void remove_decoys(Decoys *decoys) {
    Level *level = decoys->level;
    VEC_EACH (cell, decoys->trap_cells)
        level->tiles[level_get_cell_index(level, *cell)] = FLOOR_CODE;
    VEC_EACH (cell, decoys->field_cells)
        level_set_field(level, *cell, (FieldCell){});
    VEC_REMOVE_VALUE(level->winding_monsters, &decoys->monster);
    VEC_FREE(decoys->trap_cells);
    VEC_FREE(decoys->field_cells);
    VEC_FREE(decoys->monster.wind_up.area.cells);
}

void spy_view_build_for_player(const Game *game, const Hero *hero, View *view) {
    Decoys decoys;
    add_decoys(hero, &decoys);
    real_view_build_for_player(game, hero, view);
    remove_decoys(&decoys);
}

PathStatus spy_planner_find_path(Game *game, Hero *hero) {
    Decoys decoys;
    add_decoys(hero, &decoys);
    is_planning = true;
    PathStatus status = real_planner_find_path(game, hero);
    is_planning = false;
    remove_decoys(&decoys);
    return status;
}

// These two leak only the decoys, which are the fields with a zeroed RNG and the last wind-up.

void spy_hazard_view_fill(const Level *level, View *view) {
    real_hazard_view_fill(level, view);
    if (run_mode != RUN_WITH_VIEW_LEAK)
        return;
    const Monster *decoy = level->winding_monsters.items[level->winding_monsters.count - 1];
    VEC_EACH (cell, decoy->wind_up.area.cells)
        VEC_PUSH(view->threatened_cells, *cell);
}

Visibility spy_perception_sense_cell(const Hero *hero, Point cell) {
    const FieldCell *field = level_get_field(hero->creature.level, cell);
    return run_mode == RUN_WITH_PLANNER_LEAK && is_planning && field && !field->rng.state
               ? VISIBILITY_CLEAR
               : real_perception_sense_cell(hero, cell);
}

// Random play rarely travels through cells that are explored but not visible.
static void travel_on_revealed_map(Sim *sim) {
    Hero *hero = sim_pick_hero(sim);
    if (!hero || !sim_roll_one_in(sim, 10))
        return;
    map_reveal_level(hero->creature.level, hero->perception.explored_map);
    game_submit_command(sim->server.game, hero, &(Command){.type = COMMAND_DESCEND}, sim->now_ms);
}

static uint64_t compute_output_hash(RunMode mode) {
    run_mode = mode;
    return sim_run_without_violation((SimSettings){.seed = 2,
                                                   .client_count = 5,
                                                   .action_count = 150,
                                                   .inspection_interval = INT32_MAX,
                                                   .audit_interval = INT32_MAX,
                                                   .disruption_interval = INT32_MAX,
                                                   .uses_mechanics_world = true,
                                                   .inject_fault = travel_on_revealed_map})
        .output_hash;
}

static int compute_baseline_hash(void **) {
    baseline_hash = compute_output_hash(RUN_WITHOUT_DECOYS);
    return 0;
}

static void test_decoys_change_no_output(void **) {
    assert_int_equal(compute_output_hash(RUN_WITH_DECOYS), baseline_hash);
}

static void test_leak_into_view_changes_output(void **) {
    assert_int_not_equal(compute_output_hash(RUN_WITH_VIEW_LEAK), baseline_hash);
}

static void test_leak_into_planner_changes_output(void **) {
    assert_int_not_equal(compute_output_hash(RUN_WITH_PLANNER_LEAK), baseline_hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_decoys_change_no_output),
        cmocka_unit_test(test_leak_into_view_changes_output),
        cmocka_unit_test(test_leak_into_planner_changes_output),
    };
    return cmocka_run_group_tests(tests, compute_baseline_hash, nullptr);
}
