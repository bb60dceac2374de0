// Deterministic simulation: runs the real Server and its event-loop iteration with a simulated
// clock, network and worker threads, under random input, crashes, reloads and restarts. The same
// settings give the same run. Only one may run at a time.
#pragma once

#include "base/buffer.h"
#include "grid/fov.h"
#include "sim_counters.h"

typedef struct Sim Sim;

typedef enum {
    INVARIANT_NONE,
    INVARIANT_ITEMS_CONSERVED,
    INVARIANT_UNIQUE_HERO,
    INVARIANT_ONE_CREATURE_PER_CELL,
    INVARIANT_IMMEDIATE_RESULT,
    INVARIANT_ACTION_COST,
    INVARIANT_NO_EXTRA_TURNS, // of a hero or a monster
    INVARIANT_ROUND_ENDS_ON_TIME,
    INVARIANT_COUNTDOWN,
    INVARIANT_PAUSE,
    INVARIANT_STRANGER_UNHARMED,
    INVARIANT_AWAY_BY_TIME,
    INVARIANT_DISPLACEMENT,
    INVARIANT_ACTION_RATE,
    INVARIANT_ACTION_QUEUE,
    INVARIANT_RECONNECTION,
    INVARIANT_UNREAD_DELIVERED,
    INVARIANT_NO_MISSED_DEADLINE, // of a pending action or a removal from play
    INVARIANT_VIEW_MATCHES_PERCEPTION,
    INVARIANT_EXPLORED_WAS_VISIBLE,
    INVARIANT_EXPLORED_IS_CURRENT,
    INVARIANT_SCREEN_MATCHES_REDRAW,
    INVARIANT_SAVE_ROUND_TRIP,
    INVARIANT_PLAY_CONTINUES,   // after a reload or restart, on the same hero and with no login
    INVARIANT_NO_SERVER_ERRORS, // except those of simulated database outages
} Invariant;

typedef struct {
    uint64_t seed;
    int client_count;
    int action_count;        // keys and lines that logged-in clients send, in total
    int inspection_interval; // in loop iterations
    int audit_interval;      // mean, in commits
    // Mean loop iterations between crashes; also between idle periods, and database outages.
    int disruption_interval;
    // Mean loop iterations between reloads; also between restarts. 0 disables both.
    int reload_interval;
    bool disrupts_only_with_instance; // none of these begins unless a level instance is open
    bool favors_parties; // adds slow and idle players, and more party commands and shared fights
    bool uses_mechanics_world;      // the one in world/, instead of the built-in one
    void (*inject_fault)(Sim *sim); // called after each loop iteration; may be null
} SimSettings;

typedef struct {
    Invariant violated_invariant; // the first violation ends the run
    char detail[512];
    uint64_t output_hash; // of every byte sent to every client
    long counts[SIM_COUNTER_COUNT];
} SimResult;

[[nodiscard]] SimResult sim_run(SimSettings settings);
