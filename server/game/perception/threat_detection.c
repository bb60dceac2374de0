#include "game/perception/threat_detection.h"

#include "base/int_math.h"
#include "game/perception/perception_query.h"
#include "game/perception/vision.h"

bool threat_is_in_interrupt_range(const Hero *hero, Point cell) {
    return point_count_steps(hero->creature.position, cell) <=
           max_int(FAR_SIGHT_RADIUS,
                   max_int(hero->perception.sight.radius, vision_get_heat_radius(hero)));
}

bool threat_is_visibly_fleeing(const PerceptionIterator *perceived) {
    const Monster *monster = perceived->creature->monster;
    return monster && perceived->sense != VISIBILITY_DIM && monster_is_fleeing(monster);
}

static bool has_noticed(const Hero *hero, CreatureId id) {
    VEC_EACH (noticed_id, hero->perception.noticed_ids)
        if (*noticed_id == id)
            return true;
    return false;
}

const Creature *threat_detect_new(Game *game, Hero *hero) {
    if (!hero->perception.has_stale_threats)
        return nullptr;
    hero->perception.has_stale_threats = false;
    const Creature *new_threat = nullptr;
    game->step.perceived_ids.count = 0;
    PerceptionIterator perceived = perception_iterate(hero);
    perceived.is_monsters_only = !hero->creature.level->level_template->is_misty;
    while (perception_next_creature(&perceived)) {
        if (!threat_is_in_interrupt_range(hero, perceived.creature->position))
            continue;
        if (perception_is_threat(&perceived) && !has_noticed(hero, perceived.creature->id))
            new_threat = perceived.creature;
        // In mist this includes heroes, so that one that fades into a shape is not a new threat.
        VEC_PUSH(game->step.perceived_ids, perceived.creature->id);
    }
    hero->perception.noticed_ids.count = 0;
    VEC_EACH (id, game->step.perceived_ids)
        VEC_PUSH(hero->perception.noticed_ids, *id);
    return new_threat;
}
