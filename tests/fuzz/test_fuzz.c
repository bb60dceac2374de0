// Runs each fuzz target on its seeds and on deterministic mutations of them. scripts/fuzz runs a
// much longer, coverage-guided search.
#include "target.h"

typedef struct {
    const FuzzTarget *target;
    int mutation_count;
} FuzzCase;

static Buffer mutate_input(Rng *rng, const SeedList *seeds, const Buffer *input) {
    static const char special_bytes[] = "\0\xff\x1b\x80\xc3\n\r 0-9[]={}|#";
    const Buffer *donor = &seeds->items[rng_roll_below(rng, seeds->count)];
    size_t offset = (size_t)rng_roll_below(rng, (int)input->length);
    size_t donor_offset = (size_t)rng_roll_below(rng, (int)donor->length);
    size_t removed_length =
        rng_roll_percent(rng, 60) ? 1 : target_pick_chunk_length(rng, input->length - offset);
    Buffer output = {};
    buffer_append(&output, input->bytes, offset);
    if (rng_roll_percent(rng, 40))
        buffer_append_byte(&output, (int)(rng_next(rng) & UINT8_MAX));
    else if (rng_roll_percent(rng, 50))
        buffer_append_byte(&output, special_bytes[rng_roll_below(rng, sizeof special_bytes - 1)]);
    else
        buffer_append(&output, donor->bytes + donor_offset,
                      target_pick_chunk_length(rng, donor->length - donor_offset));
    buffer_append(&output, input->bytes + offset + removed_length,
                  input->length - offset - removed_length);
    buffer_shrink(&output); // so that ASan detects reads past the end
    return output;
}

static void run_input(const FuzzTarget *target, const Buffer *input) {
    target->run((uint8_t)input->bytes[0], input->bytes + 1, input->length - 1);
}

static void test_target_invariants_hold_for_mutated_seeds(void **state) {
    const FuzzCase *fuzz_case = *state;
    SeedList seeds = {};
    fuzz_case->target->set_up(&seeds);
    VEC_EACH (seed, seeds)
        run_input(fuzz_case->target, seed);
    Rng rng = {1};
    for (int i = 0; i < fuzz_case->mutation_count; i++) {
        Buffer input = mutate_input(&rng, &seeds, &seeds.items[i % seeds.count]);
        while (rng_roll_percent(&rng, 60)) {
            Buffer previous_input = input;
            input = mutate_input(&rng, &seeds, &previous_input);
            buffer_free(&previous_input);
        }
        run_input(fuzz_case->target, &input);
        buffer_free(&input);
    }
    target_free_seeds(&seeds);
    if (fuzz_case->target->tear_down)
        fuzz_case->target->tear_down();
}

#define FUZZ_TEST(target, mutation_count)                                                          \
    {                                                                                              \
        .name = #target, .test_func = test_target_invariants_hold_for_mutated_seeds,               \
        .initial_state = &(FuzzCase) {                                                             \
            &(target), (mutation_count)                                                            \
        }                                                                                          \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        FUZZ_TEST(target_telnet, 5000),  FUZZ_TEST(target_keys, 10'000),
        FUZZ_TEST(target_commands, 200), FUZZ_TEST(target_content, 100),
        FUZZ_TEST(target_blobs, 200),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
