// The state and functions that the simulation's files share.
#pragma once

#include "daemon/server_state.h"
#include "game/api/restore.h"
#include "item_totals.h"
#include "persistence/database_fixture.h"
#include "sim.h"
#include "terminal/emulator.h"
#include "turn_model.h"

typedef enum {
    FAKE_CONNECTION_CLOSED,
    FAKE_CONNECTION_NEGOTIATING, // the server has not received the terminal's capabilities
    FAKE_CONNECTION_OPEN,
    FAKE_CONNECTION_CLOSING,
    FAKE_CONNECTION_SUSPENDED, // closed by a restart, and continued by the next server
} FakeConnectionState;

typedef struct {
    FakeConnectionState state;
    TransportType transport;
    Client *owner;      // the server's; null while CLOSED or SUSPENDED
    Time close_time_ms; // when CLOSING ends
    bool is_handed_off;
    Token resume_token; // empty unless a restart has issued one
} FakeConnection;

// A remote player. The server receives its address as a Connection pointer.
typedef struct {
    Sim *sim;
    int index;
    Time next_action_time_ms;
    int64_t expected_hero_id; // the hero that a reload or restart must put back in play, or 0
    FakeConnection connection;
    TerminalCapabilities terminal;
    VTerm *emulator; // null if the output is only hashed
    bool is_congested;
    char unsent_input[64]; // the remainder of an input that arrives in parts
} SimClient;

// Work for another thread or process. At most one of the first three fields is set.
typedef struct {
    Transaction *transaction;
    void (*database_work)(Database *db, void *context);
    void (*work)(void *context);
    void (*on_complete)(void *context);
    void *context;
    bool has_run;
} FakeTask;

typedef struct {
    VEC(FakeTask) tasks;
    Time next_step_time_ms, outage_end_time_ms;
    bool has_crashed;
} FakeWorkers;

// The state of the game when the latest save batch was submitted.
typedef struct {
    ItemTotals item_totals;
    bool should_audit; // if false, the fields below are stale
    VEC(LevelKey) level_keys;
    VEC(int64_t) hero_ids;
    Buffer state_dump;
} BatchSnapshot;

// The tracked hero's explored map of one level when tracking began, and the cells visible since.
typedef struct {
    uint64_t layout_hash;
    int width, height;
    ExploredCell *initial_cells;
    bool *was_visible;
    bool was_mapped; // a scroll or a party member's map may have filled in unexplored cells
} TrackedLevel;

typedef struct {
    Hero *hero; // null while no hero is tracked
    int iterations_left;
    VEC(TrackedLevel) levels;
} TrackedHero;

typedef enum {
    ROUND_WAITS,  // also outside round_resolve_if_ready()
    ROUND_SPLITS, // a hero has missed a stranger's timeout, and leaves the encounter
    ROUND_ENDS,
} RoundOutcome;

// The current call of round_resolve_if_ready(): what the model predicts, and what has happened.
typedef struct {
    ReferenceEncounter encounter; // scratch space outside that call
    RoundOutcome outcome;
    bool had_displacement; // a defeat or an effect has moved a creature or made it untargetable
    MonsterList moved_monsters;
} ObservedRound;

typedef enum {
    OPERATION_NONE,
    OPERATION_RELOAD,
    OPERATION_RESTART,
    OPERATION_RESUME, // the restart is done, and some heroes are not back in play yet
} SimOperation;

struct Sim {
    SimSettings settings;
    SimResult result;
    Rng rng;
    Time now_ms;
    long iteration_count;
    SimClient *clients;
    FakeWorkers workers;
    NetHandler net_handler;

    DatabaseFixture database; // its world and game are the audit's, not the server's
    ServerSettings server_settings;
    uv_loop_t loop; // never run: the server only reads its time
    Log log;
    Server server;
    SimOperation operation;
    Time resume_deadline_ms; // for OPERATION_RESUME

    ItemTotals item_totals, committed_item_totals; // expected, from the events that spies observe
    ItemTotals resumed_item_totals;                // as of the commit of a reload or restart
    LevelKey decoded_level_key; // of the level that is being loaded, or LEVEL_KEY_NONE
    BatchSnapshot snapshot;
    TrackedHero tracked_hero;
    HeroModel *hero_models; // one for each client
    ObservedRound round;
    const Command *command;      // the one that the game is accepting, or null
    const Hero *commanding_hero; // the one that issued `command`
    const Hero *acting_hero;     // the one whose action is running, or null
    bool is_step_deliberate;     // that action is a COMMAND_MOVE
    int action_slowdown;         // 2 if `acting_hero` was slowed when that action began, or else 1
    int effect_depth;            // the number of effect handlers on the call stack
    long effect_count;           // of the effect handlers that have run
    int64_t field_owner_id;      // of the field whose effects are running, or 0
    bool is_input_free;          // the server is handling an input that must cost no turn
    TileCode scenario_tile_code; // of the mechanism in the latest scenario
    int scenario_region_count;   // of the visits to regions in scenarios
    View view;
};

// For the spies, which receive no context.
extern Sim *current_sim;

// Records the violation if it is the first. Returns false.
[[gnu::format(printf, 3, 4)]] bool sim_report_violation(Sim *sim, Invariant invariant,
                                                        const char *format, ...);
// Returns a random online hero, or null if there is none.
Hero *sim_pick_hero(Sim *sim);
// The server's world must have a field with this `id`.
const FieldDefinition *sim_find_field(const Sim *sim, const char *id);
// Loads the world that the settings select, and aborts if it has a fault.
World *sim_load_world(const Sim *sim);

static inline bool sim_roll_one_in(Sim *sim, int odds) {
    return rng_roll_below(&sim->rng, odds) == 0;
}

static inline SimClient *sim_get_clients_end(const Sim *sim) {
    return sim->clients + sim->settings.client_count;
}

// Declares real_name() and spy_name() for a function that CMakeLists.txt has the linker wrap.
#define SPY_ON(name)                                                                               \
    extern typeof(name) real_##name __asm__("__real_" #name), spy_##name __asm__("__wrap_" #name)

// server_control.c

void server_control_start(Sim *sim);
// Frees the server without committing anything more, and audits the database.
void server_control_crash(Sim *sim);
// These two require OPERATION_NONE.
void server_control_begin_reload(Sim *sim);
void server_control_begin_restart(Sim *sim);
// Runs one event-loop iteration, and replaces the server if a restart has ended its loop.
void server_control_run_iteration(Sim *sim);

// fake_workers.c

// Runs and completes the tasks that are due.
void fake_workers_step(Sim *sim);
// Completes every task, and those that they cause. Transactions that have not run yet fail.
void fake_workers_crash(Sim *sim);

// fake_net.c

// Does nothing if the server is not listening.
void fake_net_connect(SimClient *client);
// Closes the connection at once, in any state.
void fake_net_disconnect(SimClient *client);
// Delivers the connection's pending event, if any.
void fake_net_step(SimClient *client);

// simulated_client.c

// Returns null if `client` has no session.
Session *sim_client_get_session(const SimClient *client);
void sim_client_step(SimClient *client);
void sim_client_disconnect(SimClient *client);

// input_generator.c

// Appends the next keys or line of `session`, whose hero is in play. Returns true if that input is
// a look, a menu or chat, provided that no prompt or menu is open.
bool input_generator_append_action(SimClient *client, const Session *session, Buffer *input);

// mechanic_coverage.c

// Increments the counter that `message_id` stands for, if any.
void coverage_count_message(Sim *sim, MessageId message_id);

// mechanic_scenarios.c

// Moves `hero` into a random scenario, and returns the command that plays it out.
Command scenario_set_up(Sim *sim, Hero *hero);

// state_mutator.c

// Grants items and experience to `hero`, wounds it or teleports it, to reach states that random
// input would not.
void state_mutator_mutate_hero(Sim *sim, Hero *hero);
// Requires the mechanics world. Does nothing to a hero that is down or waits for a round.
void state_mutator_run_scenario(Sim *sim, Hero *hero);
