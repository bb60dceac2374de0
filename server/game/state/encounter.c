#include "game/state/encounter.h"

static int compare_hero_ids(const void *left, const void *right) {
    const Hero *a = *(Hero *const *)left;
    const Hero *b = *(Hero *const *)right;
    return (a->id > b->id) - (a->id < b->id);
}

bool encounter_is_shared(const Hero *hero) {
    VEC_EACH (pursuer, hero->turn.pursuers)
        if ((*pursuer)->targets.count > 1)
            return true;
    return false;
}

void encounter_collect(const Hero *hero, Encounter *encounter) {
    encounter->heroes.count = encounter->monsters.count = 0;
    VEC_PUSH(encounter->heroes, hero->creature.hero);
    // The common case needs no search.
    if (!encounter_is_shared(hero)) {
        VEC_EACH (pursuer, hero->turn.pursuers)
            VEC_PUSH(encounter->monsters, *pursuer);
        return;
    }
    // Breadth-first search of the aggro graph, with `heroes` as the queue.
    pointer_set_clear(&encounter->visited);
    pointer_set_add(&encounter->visited, hero);
    for (int i = 0; i < encounter->heroes.count; i++) {
        VEC_EACH (pursuer, encounter->heroes.items[i]->turn.pursuers) {
            if (!pointer_set_add(&encounter->visited, *pursuer))
                continue;
            VEC_PUSH(encounter->monsters, *pursuer);
            VEC_EACH (target, (*pursuer)->targets)
                if (pointer_set_add(&encounter->visited, target->hero))
                    VEC_PUSH(encounter->heroes, target->hero);
        }
    }
    VEC_SORT(encounter->heroes, compare_hero_ids);
}

void encounter_free(Encounter *encounter) {
    VEC_FREE(encounter->heroes);
    VEC_FREE(encounter->monsters);
    pointer_set_free(&encounter->visited);
}
