#include "game/state/creature.h"

#include "base/int_math.h"

int creature_get_status_turns(const Creature *creature, const StatusDefinition *status) {
    VEC_EACH (active, creature->statuses)
        if (active->definition == status)
            return active->turns_left;
    return 0;
}

static int compare_statuses(const void *left, const void *right) {
    return (int)(((const ActiveStatus *)left)->definition -
                 ((const ActiveStatus *)right)->definition);
}

void creature_set_status_turns(Creature *creature, const StatusDefinition *status, int turns) {
    for (int i = 0; i < creature->statuses.count; i++)
        if (creature->statuses.items[i].definition == status)
            VEC_REMOVE(creature->statuses, i);
    if (turns > 0) {
        VEC_PUSH(creature->statuses, (ActiveStatus){status, turns});
        VEC_SORT(creature->statuses, compare_statuses);
    }
}

void creature_apply_status_bonuses(Creature *creature) {
    creature->status_flags = 0;
    VEC_EACH (active, creature->statuses) {
        creature->status_flags |= active->definition->flags;
        // A status replaces a smaller radius of light or vision, and adds to every other stat.
        for (Stat stat = 0; stat < STAT_COUNT; stat++) {
            int bonus = active->definition->stat_bonuses[stat];
            creature->stats[stat] = stat >= STAT_LIGHT ? max_int(creature->stats[stat], bonus)
                                                       : creature->stats[stat] + bonus;
        }
    }
    creature->stats[STAT_HEALTH] = max_int(creature->stats[STAT_HEALTH], 1);
    creature->health = min_int(creature->health, creature->stats[STAT_HEALTH]);
}
