// A monster's creation, stats, phases and death.
#pragma once

#include "game/state/game_state.h"

// `level` owns the result. `cell` must be free, and visible to no hero.
Monster *monster_create(Game *game, Level *level, const MonsterDefinition *definition, Point cell);
// Creates a stray that is already alert. `cell` must be free. `rng` seeds its own.
void monster_summon(Game *game, Level *level, const MonsterDefinition *definition, Point cell,
                    Rng *rng);
// Derives the stats and traits from its definition, level, phase and statuses.
void monster_compute_stats(Monster *monster);
// Scales health, damage, gold or experience by the danger of the monster's level.
int monster_scale_amount(const Monster *monster, int amount);

// `monster` may die in each of these three. `other` and `attacker` may be null.
void monster_run_effects(Game *game, Monster *monster, Creature *other, EffectList effects);
void monster_update_phase(Game *game, Monster *monster);
void monster_on_hurt(Game *game, Monster *monster, Creature *attacker);

void monster_drop_loot(Game *game, Monster *monster);
// Takes `monster` off its level, whose spawn will replace it. The caller then owns it.
void monster_leave_level(Game *game, Monster *monster);
// The same, but it drops its loot and is freed when the step ends.
void monster_remove(Game *game, Monster *monster);
// Awards drops and experience. `monster` stays allocated, with 0 health, until the step ends.
// `killer` may be null.
void monster_die(Game *game, Monster *monster, Hero *killer);
