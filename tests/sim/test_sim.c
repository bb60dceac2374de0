// Short runs of the simulation. scripts/simulate makes a long one.
#include "base/count_of.h"
#include "cmocka_include.h"
#include "sim_assertions.h"

static void test_few_clients_violate_no_invariant(void **) {
    SimSettings settings = {.seed = 3,
                            .client_count = 12,
                            .action_count = 2000,
                            .inspection_interval = 40,
                            .audit_interval = 60,
                            .disruption_interval = 1000,
                            .reload_interval = 1000};
    // Rarer events, such as deaths and trades, may not occur in a run this short.
    static const SimCounter expected[] = {
        COUNT_TAKEOVERS,
        COUNT_MONSTER_TURNS,
        COUNT_GIFTS,
        COUNT_CRASHES,
        COUNT_VIEWS_CHECKED,
        COUNT_SCREENS_CHECKED,
        COUNT_AUDITS,
        COUNT_RELOADS,
        COUNT_RESTARTS,
        COUNT_CONNECTIONS_ADOPTED,
        COUNT_RESUME_TOKENS_PRESENTED,
        COUNT_HEROES_RESUMED,
    };
    sim_run_until_covered(settings, expected, COUNT_OF(expected));
}

static void test_parties_violate_no_invariant(void **) {
    SimSettings settings = {.seed = 7,
                            .client_count = 10,
                            .action_count = 2500,
                            .inspection_interval = 150,
                            .audit_interval = 200,
                            .disruption_interval = 20'000,
                            .reload_interval = 10'000,
                            .favors_parties = true};
    // Only a long run reliably reaches the remaining counters.
    static const SimCounter expected[] = {
        COUNT_SHARED_ROUNDS,
        COUNT_STRANGER_TIMEOUTS,
        COUNT_FAST_PACE_TIMEOUTS,
        COUNT_NORMAL_PACE_TIMEOUTS,
        COUNT_SLOW_PACE_TIMEOUTS,
        COUNT_ATTACKS_AFTER_PACE_TIMEOUT,
        COUNT_PURSUITS_RESUMED,
        COUNT_AWAY_TIMEOUTS,
        COUNT_WALL_BUMPS,
        COUNT_DOORS_OPENED,
        COUNT_QUEUED_ACTIONS,
        COUNT_ACTIONS_REPLACED,
        COUNT_QUEUE_OVERFLOWS,
        COUNT_FREE_INPUTS,
        COUNT_DELIBERATE_SWAPS,
        COUNT_AUTOMATIC_SWAPS,
        COUNT_ARRIVALS_ON_OCCUPIED_CELLS,
        COUNT_WOUNDED_RECONNECTIONS,
        COUNT_OFFLINE_TELLS_DELIVERED,
        COUNT_PACE_CHANGES,
        COUNT_FOLLOW_STEPS,
        COUNT_TRAVELS_TO_COMPANIONS,
        COUNT_PINGS,
        COUNT_JOINS,
        COUNT_KNOCKOUTS,
        COUNT_REVIVALS,
        COUNT_HERO_TRADES,
        COUNT_DISMISSALS,
        COUNT_IGNORES,
        COUNT_UNIGNORES,
        COUNT_EMOTES,
        COUNT_REPLIES,
        COUNT_SPECTATOR_INPUTS,
        COUNT_COUNTDOWNS_CHECKED,
        COUNT_PARTIES_AUDITED,
    };
    sim_run_until_covered(settings, expected, COUNT_OF(expected));
}

static void test_many_clients_violate_no_invariant(void **) {
    SimResult result = sim_run_without_violation((SimSettings){.seed = 4,
                                                               .client_count = 90,
                                                               .action_count = 2000,
                                                               .inspection_interval = 6,
                                                               .audit_interval = 20,
                                                               .disruption_interval = 100'000});
    assert_true(result.counts[COUNT_INSTANCE_VIEWS_CHECKED] > 0);
}

static void test_crashes_with_open_instances_conserve_items(void **) {
    SimResult result =
        sim_run_without_violation((SimSettings){.seed = 8,
                                                .client_count = 90,
                                                .action_count = 2000,
                                                .inspection_interval = 1000,
                                                .audit_interval = 10,
                                                .disruption_interval = 100,
                                                .disrupts_only_with_instance = true});
    assert_true(result.counts[COUNT_INSTANCES_RESTORED] > 0);
}

static void test_same_seed_gives_same_output(void **) {
    SimSettings settings = {.seed = 5,
                            .client_count = 6,
                            .action_count = 250,
                            .inspection_interval = 100,
                            .audit_interval = 1000,
                            .disruption_interval = 500,
                            .reload_interval = 300};
    SimResult first = sim_run_without_violation(settings),
              second = sim_run_without_violation(settings);
    assert_true(first.counts[COUNT_RELOADS] > 0 && first.counts[COUNT_RESTARTS] > 0);
    assert_int_equal(first.output_hash, second.output_hash);
    assert_memory_equal(first.counts, second.counts, sizeof first.counts);
    settings.seed++;
    assert_int_not_equal(first.output_hash, sim_run_without_violation(settings).output_hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_few_clients_violate_no_invariant),
        cmocka_unit_test(test_parties_violate_no_invariant),
        cmocka_unit_test(test_many_clients_violate_no_invariant),
        cmocka_unit_test(test_crashes_with_open_instances_conserve_items),
        cmocka_unit_test(test_same_seed_gives_same_output),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
