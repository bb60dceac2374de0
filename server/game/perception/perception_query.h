// Read-only queries of what a hero perceives, including through vision shared by party members.
#pragma once

#include "game/state/spatial_query.h"

// Returns `hero` and the party members on its level that share vision with it.
HeroGroup perception_get_vision_group(const Hero *hero);
// The same, without the members that allow no spectators.
HeroGroup perception_get_spectator_group(const Hero *hero);
// These three return the best perception that any hero of the vision group has.
Visibility perception_sense_creature_by_group(const HeroGroup *group, const Creature *creature);
Visibility perception_sense_cell(const Hero *hero, Point cell);
Visibility perception_sense_creature(const Hero *hero, const Creature *creature);

// Yields each other creature that a hero perceives, once. No creature may move meanwhile.
//     PerceptionIterator perceived = perception_iterate(hero);
//     while (perception_next_creature(&perceived))
//         use(perceived.creature);
typedef struct {
    HeroGroup group;
    bool is_monsters_only; // may be set before the first iteration
    int viewer_index;      // into `group`
    SpatialIterator nearby;
    Creature *creature;
    Visibility sense;
} PerceptionIterator;

PerceptionIterator perception_iterate(const Hero *hero);
PerceptionIterator perception_iterate_group(HeroGroup group);
[[nodiscard]] bool perception_next_creature(PerceptionIterator *perceived);
// Whether the current creature is a monster, or an unidentified shape that may be one.
bool perception_is_threat(const PerceptionIterator *perceived);
// Returns null unless `hero` perceives the creature.
Creature *perception_find_creature(const Hero *hero, CreatureId id);
// Returns null unless the creature is a hero that `hero` sees clearly.
Hero *perception_find_clear_hero(const Hero *hero, CreatureId id);
