// A hero's pending work: queued actions and the current auto-action. The turns layer runs both.
#pragma once

#include "game/state/game_state.h"

// The minimum time between a hero's actions: just under 30 actions per second.
static constexpr Time ACTION_INTERVAL_MS = 34;
static constexpr int MAX_QUEUED_ACTIONS = 32;

// Discards `command` if the queue already holds MAX_QUEUED_ACTIONS actions. While the hero waits
// for a shared round, `command` replaces the queued action instead.
void action_queue_push(Hero *hero, const Command *command);
// Puts `command` at the head of the queue, to run after ACTION_INTERVAL_MS.
void action_queue_retry(Game *game, Hero *hero, Command command);
// Also cancels the hero's unfinished path search. Does nothing if there is no auto-action.
void action_queue_stop_auto_action(Game *game, Hero *hero);
// If an item remains in the hero's cell, excludes that cell from auto-explore's destinations.
void action_queue_mark_item_visited(Hero *hero);
