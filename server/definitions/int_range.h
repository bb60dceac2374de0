// A range of integers: a random amount, a range of depths, or the valid values of a field.
#pragma once

// Both bounds are inclusive.
typedef struct {
    int low, high;
} IntRange;
