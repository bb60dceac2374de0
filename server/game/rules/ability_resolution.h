// Aims an ability, finds the creatures that it affects, and applies it to them.
#pragma once

#include "game/rules/combat.h"
#include "view/line_of_fire.h"

// Returns whether `user` has a line of fire to `target`. A hero uses its explored map.
bool ability_trace_line_of_fire(const Creature *user, const Ability *ability, Point target,
                                LineOfFire *line_of_fire);
// Resolves the aim of `command` into `line_of_fire`, which is empty if `ability` is not aimed. On
// failure, notifies the hero and returns false.
[[nodiscard]] bool ability_resolve_aim(Game *game, Hero *hero, const Ability *ability,
                                       const Command *command, LineOfFire *line_of_fire);
// Any affected creature may die, including `user`.
void ability_activate(Game *game, Creature *user, const Attack *attack,
                      const LineOfFire *line_of_fire);
// The two halves of ability_activate(), for an ability that is announced first. The caller frees
// the area's cells.
[[nodiscard]] AbilityArea ability_find_area(const Game *game, const Creature *user,
                                            const Ability *ability, const LineOfFire *line_of_fire,
                                            bool is_announced);
void ability_activate_in_area(Game *game, Creature *user, const Attack *attack,
                              const AbilityArea *area);
