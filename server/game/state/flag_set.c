#include "game/state/flag_set.h"

#include <string.h>

#include "base/alloc.h"

static int find_index(const FlagSet *flags, const char *id) {
    for (int i = 0; i < flags->count; i++)
        if (strcmp(flags->items[i].id, id) == 0)
            return i;
    return -1;
}

static void remove_flag(FlagSet *flags, int index) {
    free(flags->items[index].id);
    VEC_REMOVE(*flags, index);
}

int flag_set_get(const FlagSet *flags, const char *id) {
    int index = find_index(flags, id);
    return index < 0 ? 0 : flags->items[index].value;
}

bool flag_set_put(FlagSet *flags, const char *id, int value, bool is_persistent) {
    if (flag_set_get(flags, id) == value)
        return false;
    int index = find_index(flags, id);
    if (index >= 0)
        remove_flag(flags, index);
    if (value)
        VEC_PUSH(*flags, (FlagValue){alloc_string(id), value, is_persistent});
    return true;
}

void flag_set_clear_transient(FlagSet *flags) {
    for (int i = flags->count - 1; i >= 0; i--)
        if (!flags->items[i].is_persistent)
            remove_flag(flags, i);
}

void flag_set_free(FlagSet *flags) {
    VEC_EACH (flag, *flags)
        free(flag->id);
    VEC_FREE(*flags);
}
