#include "sim_assertions.h"

#include <string.h>

#include "cmocka_include.h"

SimResult sim_run_without_violation(SimSettings settings) {
    SimResult result = sim_run(settings);
    assert_string_equal(result.detail, "");
    return result;
}

void sim_run_until_covered(SimSettings settings, const SimCounter *counters, int counter_count) {
    static constexpr int MAX_SEED_COUNT = 20;
    long totals[SIM_COUNTER_COUNT] = {};
    int covered_count = 0;
    for (int i = 0; i < MAX_SEED_COUNT && covered_count < counter_count; i++, settings.seed++) {
        SimResult result = sim_run_without_violation(settings);
        for (int counter = 0; counter < SIM_COUNTER_COUNT; counter++)
            totals[counter] += result.counts[counter];
        while (covered_count < counter_count && totals[counters[covered_count]] > 0)
            covered_count++;
    }
    if (covered_count < counter_count)
        fail_msg("the count of %s is 0 after %d seeds",
                 sim_get_counter_name(counters[covered_count]), MAX_SEED_COUNT);
}

void sim_run_until_violation(SimSettings settings, Invariant invariant, const char *detail) {
    SimResult result = sim_run(settings);
    if (result.violated_invariant != invariant || !strstr(result.detail, detail))
        fail_msg("expected violation of invariant %d with \"%s\", got %d: %s", invariant, detail,
                 result.violated_invariant, result.detail);
}
