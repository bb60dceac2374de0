// An encounter is a connected component of the aggro graph: the heroes and monsters that share
// combat rounds. It is computed on demand. A hero with no pursuers is an encounter of one.
#pragma once

#include "game/state/hero.h"
#include "game/state/monster.h"
#include "game/state/pointer_set.h"

// A zeroed one is empty, and one can be filled repeatedly.
typedef struct {
    HeroList heroes; // sorted by id
    MonsterList monsters;
    PointerSet visited; // scratch space for the search
} Encounter;

// Replaces the contents of `encounter` with the encounter of `hero`. Writes to nothing else.
void encounter_collect(const Hero *hero, Encounter *encounter);
void encounter_free(Encounter *encounter);
// Whether the encounter of `hero` includes another hero.
bool encounter_is_shared(const Hero *hero);
