// Short runs of the simulation in the mechanics world.
#include "base/count_of.h"
#include "cmocka_include.h"
#include "content/schema.h"
#include "content/world_loader.h"
#include "sim_assertions.h"

// A key without an effect would be a mechanic that the runs only appear to cover.
static void test_world_has_no_unused_keys(void **) {
    Buffer report = {};
    World *world = world_loader_load_path(MECHANICS_WORLD_DIRECTORY, &report);
    if (world)
        world_loader_list_problems(world, &report);
    assert_string_equal(buffer_get_text(&report), "");
    world_loader_free_world(world);
    buffer_free(&report);
}

static void test_every_trait_has_a_counter(void **) {
    assert_null(schema_trait_words[SIM_TRAIT_COUNT]);
}

static void test_every_mechanic_occurs_and_violates_no_invariant(void **) {
    SimSettings settings = {.seed = 1,
                            .client_count = 10,
                            .action_count = 1500,
                            .inspection_interval = 40,
                            .audit_interval = 150,
                            .disruption_interval = 3000,
                            .reload_interval = 3000,
                            .favors_parties = true,
                            .uses_mechanics_world = true};
    static const SimCounter general_counters[] = {COUNT_SHARED_ROUNDS,
                                                  COUNT_STRANGER_TIMEOUTS,
                                                  COUNT_NORMAL_PACE_TIMEOUTS,
                                                  COUNT_AWAY_TIMEOUTS,
                                                  COUNT_KNOCKOUTS,
                                                  COUNT_DEATHS,
                                                  COUNT_CRASHES,
                                                  COUNT_RELOADS,
                                                  COUNT_RESTARTS,
                                                  COUNT_SHARED_VIEWS_CHECKED,
                                                  COUNT_SCREENS_CHECKED,
                                                  COUNT_EXPLORED_MAPS_CHECKED,
                                                  COUNT_PARTIES_AUDITED};
    SimCounter expected[SIM_COUNTER_COUNT];
    memcpy(expected, general_counters, sizeof general_counters);
    int expected_count = COUNT_OF(general_counters);
    for (SimCounter counter = COUNT_FIRST_MECHANIC; counter < SIM_COUNTER_COUNT; counter++)
        expected[expected_count++] = counter;
    sim_run_until_covered(settings, expected, expected_count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_world_has_no_unused_keys),
        cmocka_unit_test(test_every_trait_has_a_counter),
        cmocka_unit_test(test_every_mechanic_occurs_and_violates_no_invariant),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
