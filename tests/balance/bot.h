// A bot that plays the built-in world using only the hero's view and messages. It has no prior
// knowledge of levels or quests, and does not search for secret doors.
#pragma once

#include "game/types/command.h"

typedef struct {
    // Runs `command` and any auto action that it starts. Returns true if the game rejected it.
    bool (*run_command)(void *context, Command command);
    // The result belongs to `context`, and is valid until the next call.
    const View *(*build_view)(void *context);
    void *context;
} BotCallbacks;

typedef struct {
    int depth;
    Point position;
} Waypoint;

typedef struct {
    BotCallbacks callbacks;
    const View *view;
    bool is_reckless; // only explores, descends and attacks in melee

    // The careful bot makes round trips from the village, to an increasing trip_depth.
    int trip_depth;
    bool is_returning;
    int depth;
    bool is_level_explored;
    VEC(Waypoint) waypoints; // where it has seen NPCs, monsters and blood
    int next_waypoint_index;
    Point last_enemy_position;
    bool has_last_enemy_position;
} BalanceBot;

// Call after each step of an auto action, which does not stop when an NPC comes into view.
void bot_record_npcs(BalanceBot *bot);
// Selects and performs one action.
void bot_run_step(BalanceBot *bot);
void bot_free(BalanceBot *bot);

// Runs `command` and refreshes bot->view. Returns false if the game rejected the command.
bool bot_try_command(BalanceBot *bot, Command command);
// Each returns true if it performed an action.
[[nodiscard]] bool bot_try_combat(BalanceBot *bot);
[[nodiscard]] bool bot_try_dialogue(BalanceBot *bot);
[[nodiscard]] bool bot_try_maintenance(BalanceBot *bot);
