#include "game/state/monster.h"

static constexpr int FLEE_BELOW_PERCENT = 35;

void monster_free(Monster *monster) {
    VEC_FREE(monster->creature.statuses);
    VEC_FREE(monster->cooldowns);
    VEC_FREE(monster->loot);
    VEC_FREE(monster->wind_up.area.cells);
    VEC_FREE(monster->targets);
    VEC_FREE(monster->attacker_ids);
    free(monster->creature.fov_cache.fov);
    free(monster);
}

bool monster_is_fleeing(const Monster *monster) {
    if (monster->loot.count && monster->targets.count)
        return true;
    return creature_has_trait(&monster->creature, TRAIT_COWARD) && monster->targets.count &&
           monster->creature.health * 100 <
               monster->creature.stats[STAT_HEALTH] * FLEE_BELOW_PERCENT;
}
