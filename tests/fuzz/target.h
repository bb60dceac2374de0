// Fuzz targets for the project's parsers. Each accepts arbitrary bytes and asserts its invariants.
// scripts/fuzz runs them under libFuzzer, and test_fuzz.c with deterministic mutations.
#pragma once

#include "base/buffer.h"
#include "base/vec.h"
#include "cmocka_include.h"
#include "grid/rng.h"

typedef VEC(Buffer) SeedList;

typedef struct {
    const char *name;
    // Appends the seed inputs to `seeds`. Called once, before any call to `run`.
    void (*set_up)(SeedList *seeds);
    // `selector` is the input's first byte, and selects how the remaining `length` bytes are used.
    void (*run)(uint8_t selector, const char *bytes, size_t length);
    // Frees what `set_up` allocated. May be null.
    void (*tear_down)(void);
} FuzzTarget;

extern const FuzzTarget target_telnet, target_keys, target_commands, target_content, target_blobs;

void target_add_seed(SeedList *seeds, int selector, const void *bytes, size_t length);
void target_free_seeds(SeedList *seeds);
// Returns a random length from 1 to `remaining_length`, for splitting an input into chunks.
size_t target_pick_chunk_length(Rng *rng, size_t remaining_length);
// Asserts that `bytes` is valid UTF-8 with no control characters except `allowed_controls`.
void target_assert_valid_text(const char *bytes, size_t length, const char *allowed_controls);
void target_assert_buffers_equal(Buffer *actual, Buffer *expected);
