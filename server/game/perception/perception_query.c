#include "game/perception/perception_query.h"

#include "game/perception/vision.h"

HeroGroup perception_get_vision_group(const Hero *hero) {
    HeroGroup group;
    group.heroes[0] = hero->creature.hero;
    group.count = 1;
    if (hero->social.party && hero->record.is_sharing_vision)
        VEC_EACH (member, hero->social.party->members)
            if (*member != hero && (*member)->record.is_sharing_vision &&
                (*member)->creature.level == hero->creature.level)
                group.heroes[group.count++] = *member;
    return group;
}

HeroGroup perception_get_spectator_group(const Hero *hero) {
    HeroGroup group = perception_get_vision_group(hero), spectator_group = {{group.heroes[0]}, 1};
    for (int i = 1; i < group.count; i++)
        if (group.heroes[i]->record.preferences.allows_spectators)
            spectator_group.heroes[spectator_group.count++] = group.heroes[i];
    return spectator_group;
}

Visibility perception_sense_cell(const Hero *hero, Point cell) {
    HeroGroup group = perception_get_vision_group(hero);
    Visibility best = VISIBILITY_NONE;
    for (int i = 0; i < group.count; i++) {
        Visibility sense = view_get_visibility_in_vision(&group.heroes[i]->perception.sight, cell);
        best = sense > best ? sense : best;
    }
    return best;
}

Visibility perception_sense_creature_by_group(const HeroGroup *group, const Creature *creature) {
    // Heat vision identifies a creature, so it outranks a dim shape in mist.
    static const int priorities[] = {
        [VISIBILITY_DIM] = 1, [VISIBILITY_HEAT] = 2, [VISIBILITY_CLEAR] = 3};
    Visibility best = VISIBILITY_NONE;
    for (int i = 0; i < group->count; i++) {
        Visibility sense = vision_sense_creature(group->heroes[i], creature);
        best = priorities[sense] > priorities[best] ? sense : best;
    }
    const Party *party = group->heroes[0]->social.party;
    return best == VISIBILITY_DIM && party && creature->hero &&
                   creature->hero->social.party == party
               ? VISIBILITY_CLEAR
               : best;
}

Visibility perception_sense_creature(const Hero *hero, const Creature *creature) {
    HeroGroup group = perception_get_vision_group(hero);
    return creature->level == hero->creature.level
               ? perception_sense_creature_by_group(&group, creature)
               : VISIBILITY_NONE;
}

static SpatialIterator query_perception_range(const Hero *hero) {
    Bounds heat_bounds = bounds_make_square(hero->creature.position, vision_get_heat_radius(hero));
    return spatial_query_bounds(hero->creature.level,
                                bounds_unite(hero->perception.sight.bounds, heat_bounds));
}

PerceptionIterator perception_iterate_group(HeroGroup group) {
    return (PerceptionIterator){.group = group, .nearby = query_perception_range(group.heroes[0])};
}

PerceptionIterator perception_iterate(const Hero *hero) {
    return perception_iterate_group(perception_get_vision_group(hero));
}

// A creature that several heroes of the group perceive is yielded only for the first of them.
static bool is_first_viewer(const PerceptionIterator *perceived, const Creature *creature) {
    for (int i = 0; perceived->group.count > 1 && i <= perceived->viewer_index; i++)
        if (vision_sense_creature(perceived->group.heroes[i], creature))
            return i == perceived->viewer_index;
    return perceived->group.count == 1;
}

bool perception_next_creature(PerceptionIterator *perceived) {
    const Hero *hero = perceived->group.heroes[0];
    for (;;) {
        while (perceived->is_monsters_only ? spatial_next_monster(&perceived->nearby)
                                           : spatial_next_creature(&perceived->nearby)) {
            perceived->creature = perceived->nearby.creature;
            if (perceived->creature == &hero->creature ||
                !is_first_viewer(perceived, perceived->creature))
                continue;
            perceived->sense =
                perception_sense_creature_by_group(&perceived->group, perceived->creature);
            if (perceived->sense)
                return true;
        }
        if (++perceived->viewer_index == perceived->group.count)
            return false;
        perceived->nearby =
            query_perception_range(perceived->group.heroes[perceived->viewer_index]);
    }
}

bool perception_is_threat(const PerceptionIterator *perceived) {
    return perceived->creature->monster || perceived->sense == VISIBILITY_DIM;
}

Creature *perception_find_creature(const Hero *hero, CreatureId id) {
    for (PerceptionIterator perceived = perception_iterate(hero);
         perception_next_creature(&perceived);)
        if (perceived.creature->id == id)
            return perceived.creature;
    return nullptr;
}

Hero *perception_find_clear_hero(const Hero *hero, CreatureId id) {
    const Creature *creature = perception_find_creature(hero, id);
    return creature && perception_sense_creature(hero, creature) == VISIBILITY_CLEAR
               ? creature->hero
               : nullptr;
}
