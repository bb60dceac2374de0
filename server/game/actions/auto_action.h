// Actions that repeat without input: explore, travel, run and rest. They use only what the hero
// has explored and perceives. Each function that returns int takes at most one step, and returns
// its cost in turns, or 0 if it took none. state/action_queue.h stops an auto-action.
#pragma once

#include "game/state/game_state.h"

int auto_action_start_explore(Game *game, Hero *hero, const Command *command);
int auto_action_start_travel(Game *game, Hero *hero, const Command *command);
int auto_action_start_run(Game *game, Hero *hero, const Command *command);
int auto_action_start_rest(Game *game, Hero *hero, const Command *command);
int auto_action_approach_target(Game *game, Hero *hero, const Command *command);
// Travels to the nearest explored stairs. `depth_delta` is 1 for down or -1 for up.
int auto_action_travel_to_stairs(Game *game, Hero *hero, int depth_delta);

// The hero must have an auto-action other than AUTO_ACTION_FOLLOW.
int auto_action_take_step(Game *game, Hero *hero);
// Stops the auto-action if the hero identifies a nearby awake monster that can reach it.
void auto_action_stop_near_monster(Game *game, Hero *hero);

// The rest are the building blocks of an auto-action that walks along a path.

void auto_action_begin(Hero *hero, AutoActionType type, bool crosses_unexplored);
bool auto_action_is_path_usable(const Hero *hero);
// Returns whether the hero now has a path. If not, the auto-action has stopped or its search is
// unfinished.
bool auto_action_find_path(Game *game, Hero *hero);
// These two require a path.
int auto_action_advance_on_path(Game *game, Hero *hero);
static inline Point auto_action_get_next_cell(const Hero *hero) {
    return hero->turn.auto_action.path.items[hero->turn.auto_action.path.count - 1];
}
