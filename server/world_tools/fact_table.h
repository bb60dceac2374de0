// A hash table of the integers that the checks of a world derive. An absent fact is 0, and a fact
// only increases, so any computation that repeats until none changes must end.
#pragma once

#include <stdint.h>

#include "grid/point.h"

// Keys are compared as bytes, so the struct has no padding.
typedef struct {
    int64_t type; // the caller's own enum
    const void *subject, *scope;
    Point cell;
} FactKey;

// A zero-initialized table is empty.
typedef struct {
    struct Fact *facts;
    int change_count;
} FactTable;

int fact_table_get(const FactTable *table, FactKey key);
// Returns whether the fact was less than `value`, to which it then increases.
bool fact_table_raise(FactTable *table, FactKey key, int value);
void fact_table_free(FactTable *table);
