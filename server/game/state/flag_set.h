// The values of the flags of one hero or one level. They are stored by id, and a flag that the
// world no longer defines keeps its value.
#pragma once

#include "base/vec.h"
#include "game/types/handles.h"

typedef struct {
    char *id; // owned
    int value;
    bool is_persistent; // as the flag was defined when it was last set
} FlagValue;

// Holds only the flags that are not 0.
typedef VEC(FlagValue) FlagSet;

// A timer flag is stored as the value of this clock at which it reaches 0.
static inline int flag_get_clock_minutes(Time now_ms) {
    return (int)(now_ms / 60'000);
}

int flag_set_get(const FlagSet *flags, const char *id);
// Returns whether the value has changed.
bool flag_set_put(FlagSet *flags, const char *id, int value, bool is_persistent);
void flag_set_clear_transient(FlagSet *flags);
void flag_set_free(FlagSet *flags);
