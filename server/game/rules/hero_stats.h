// A hero's creation, stats, experience and death.
#pragma once

#include "game/state/game_state.h"

// Returns a hero with its class's starting items, registered and dirty but not in play.
Hero *hero_create(Game *game, int64_t id, const char *name, const char *folded_name,
                  const HeroClass *class);
// Returns the experience at which `rank` begins.
int hero_get_rank_threshold(int rank);
int hero_get_rank(int experience);
// Derives the rank and stats from experience, skills and equipment.
void hero_compute_stats(Hero *hero);
// The same for a hero in play; also updates perception. `old_lit_cells` is the result of
// vision_get_lit_cells() before the change.
void hero_refresh_stats(Game *game, Hero *hero, const Fov *old_lit_cells);
void hero_gain_experience(Game *game, Hero *hero, int amount);
// Returns the ability of the equipped weapon, or the unarmed attack.
const Ability *hero_get_melee_ability(const Hero *hero);
// Drops the hero's gold and revives it at the start. `killer` is null for a status effect.
void hero_die(Game *game, Hero *hero, const Creature *killer);
