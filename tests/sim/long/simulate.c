// simulate ACTIONS [FIRST_SEED]: runs consecutive seeds until ACTIONS actions are done in total.
// Every fourth seed has 100 clients, which is enough to open level instances. Odd seeds favor
// parties. Every third seed uses the mechanics world.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/sim.h"

static constexpr int ACTIONS_PER_SEED = 100'000;

static SimSettings get_seed_settings(uint64_t seed) {
    bool has_many_clients = seed % 4 == 0;
    return (SimSettings){.seed = seed,
                         .client_count = has_many_clients ? 100 : 4 + (int)(seed * 7 % 20),
                         .action_count = ACTIONS_PER_SEED,
                         .inspection_interval = has_many_clients ? 8 : 32,
                         .audit_interval = 100,
                         .favors_parties = seed % 2 == 1,
                         .uses_mechanics_world = seed % 3 == 0,
                         .disruption_interval = has_many_clients ? 2000 : 8000,
                         .reload_interval = has_many_clients ? 2000 : 8000};
}

int main(int argument_count, char **arguments) {
    long action_count = argument_count > 1 ? strtol(arguments[1], nullptr, 10) : 0;
    uint64_t seed = argument_count > 2 ? strtoull(arguments[2], nullptr, 10) : 1;
    if (action_count <= 0 || argument_count > 3) {
        fputs("Usage: simulate ACTIONS [FIRST_SEED]\n", stderr);
        return 2;
    }
    long totals[SIM_COUNTER_COUNT] = {};
    for (; totals[COUNT_ACTIONS] < action_count; seed++) {
        printf("seed %" PRIu64 ": ", seed);
        fflush(stdout);
        SimResult result = sim_run(get_seed_settings(seed));
        if (result.violated_invariant) {
            printf("%s\n", result.detail);
            return 1;
        }
        printf("output %016" PRIx64 "\n", result.output_hash);
        for (int i = 0; i < SIM_COUNTER_COUNT; i++)
            totals[i] += result.counts[i];
    }
    for (int i = 0; i < SIM_COUNTER_COUNT; i++)
        printf("%10ld %s\n", totals[i], sim_get_counter_name((SimCounter)i));
    return 0;
}
