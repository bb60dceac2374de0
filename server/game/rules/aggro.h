// How monsters acquire and lose targets. Each link is recorded at both ends, in Monster.targets and
// TurnState.pursuers, and only this file adds or removes one.
#pragma once

#include "game/state/game_state.h"

// Whether `monster` has a target or is searching. Otherwise it can be surprised.
bool aggro_is_alert(const Monster *monster);
bool aggro_can_see_hero(Game *game, Monster *monster, const Hero *hero);
// Unless `monster` is asleep, adds or refreshes a target for every hero that it sees.
void aggro_acquire_targets(Game *game, Monster *monster);
// Call after `hero` acts or is displaced. The monsters that see it acquire targets.
void aggro_expose_hero(Game *game, const Hero *hero);
// Call when `hero` attacks `monster`.
void aggro_provoke_monster(Game *game, Monster *monster, Hero *hero);
// The same for any effect of `source`, which may be null. Does nothing unless that is a hero.
void aggro_provoke_by_effect(Game *game, const Creature *source, Creature *victim);
// Wakes `monster` and sends it to search `cell`, unless it has a target.
void aggro_draw_to_cell(Game *game, Monster *monster, Point cell);
// Call once per monster action. Removes each target that is not visible when its
// pursuit_turns_left reaches 0 or `monster` reaches its last_seen_position.
void aggro_expire_targets(Game *game, Monster *monster);
// Returns its taunter, else the nearest visible target, else the most recently seen one, else null.
const AggroEntry *aggro_select_target(const Monster *monster);

// The pursuers still search the hero's last seen position, so disconnecting does not evade them.
void aggro_release_hero(Game *game, Hero *hero);
// Releases the pursuers for a pause. Those that are still near when it ends target `hero` again, so
// a pause neither evades nor surprises them.
void aggro_suspend_pursuers(Game *game, Hero *hero);
void aggro_resume_pursuers(Game *game, Hero *hero);
void aggro_release_monster(Game *game, Monster *monster);
