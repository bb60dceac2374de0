// Runs of the simulation that fail the current cmocka test if the result is not as expected.
#pragma once

#include "sim.h"

SimResult sim_run_without_violation(SimSettings settings);
// Runs consecutive seeds until each of `counters` is nonzero in one of them, so that the coverage
// survives a change to the rules.
void sim_run_until_covered(SimSettings settings, const SimCounter *counters, int counter_count);
// Expects a violation of `invariant` whose SimResult.detail contains `detail`.
void sim_run_until_violation(SimSettings settings, Invariant invariant, const char *detail);

typedef struct {
    int mutation; // a member of the test program's enum
    Invariant expected_invariant;
    const char *expected_detail; // a substring of SimResult.detail
} MutationCase;

// The test program defines test_oracle_detects_mutation(), whose state is the MutationCase.
#define MUTATION_TEST(mutation, invariant, detail)                                                 \
    {                                                                                              \
        .name = "test_oracle_detects_" #mutation, .test_func = test_oracle_detects_mutation,       \
        .initial_state = &(MutationCase) {                                                         \
            (mutation), (invariant), (detail)                                                      \
        }                                                                                          \
    }
