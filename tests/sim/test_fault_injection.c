// Injects a fault for each invariant, and expects its oracle to report the violation.
#include "cmocka_include.h"
#include "game/ai/monster_ai.h"
#include "game/rules/ground_items.h"
#include "game/rules/hero_stats.h"
#include "game/rules/inventory_update.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_instances.h"
#include "game/rules/level_transfer.h"
#include "game/state/dirty_tracking.h"
#include "game/state/item_query.h"
#include "game/state/level.h"
#include "game/turns/turn_scheduler.h"
#include "oracle.h"

typedef struct {
    Invariant expected_invariant;
    void (*inject)(Sim *sim, Hero *hero);
} InjectedFault;

static const InjectedFault *injected_fault;

static Monster *find_distant_monster(const Sim *sim) {
    const Level *level = level_cache_find(sim->server.game, 3);
    const Sector *sector = level->sectors;
    while (!sector->monsters.count)
        sector++;
    return sector->monsters.items[0];
}

static void add_untracked_gold(Sim *sim, Hero *hero) {
    hero->record.gold++;
    dirty_mark_hero(sim->server.game, hero);
}

static void add_untracked_gold_to_instance(Sim *sim, Hero *) {
    Level *instance =
        instance_find_or_create(sim->server.game, level_cache_find(sim->server.game, 1), 1);
    ground_item_insert(instance, (GroundItem){instance->level_template->start_position,
                                              .stack = item_make_gold_stack(sim->server.game, 1)});
    dirty_mark_sector(sim->server.game,
                      level_get_sector(instance, instance->level_template->start_position));
}

static void create_duplicate_hero(Sim *sim, Hero *hero) {
    game_create_hero(sim->server.game, hero->id, hero->name, hero->folded_name, hero->record.class);
}

static void move_into_occupied_cell(Sim *sim, Hero *hero) {
    const Creature *other = &sim_pick_hero(sim)->creature;
    if (other->level == hero->creature.level) {
        level_remove_creature(&hero->creature);
        level_add_creature(other->level, &hero->creature, other->position);
    }
}

static void run_monster_turn_outside_round(Sim *sim, Hero *) {
    monster_ai_take_turn(sim->server.game, find_distant_monster(sim));
}

static void queue_action_without_timer(Sim *, Hero *hero) {
    VEC_PUSH(hero->turn.action_queue, (Command){.type = COMMAND_WAIT});
}

static void disable_light_without_updating_fov(Sim *sim, Hero *hero) {
    level_transfer_enter(sim->server.game, hero, level_cache_find(sim->server.game, 1),
                         (Point){25, 3});
    hero->record.is_light_out = true;
}

static void explore_invisible_cell(Sim *sim, Hero *hero) {
    oracle_end_tracking(sim);
    oracle_begin_tracking(sim, hero, 1);
    explored_map_set_cell(hero->perception.explored_map, (Point){0, 0},
                          (ExploredCell){.tile = '.'});
}

static void corrupt_visible_explored_cell(Sim *, Hero *hero) {
    explored_map_set_cell(hero->perception.explored_map, hero->creature.position,
                          (ExploredCell){.tile = '#'});
}

static void change_health_without_marking_view(Sim *, Hero *hero) {
    hero->creature.health = hero->creature.health % hero->creature.stats[STAT_HEALTH] + 1;
}

static void change_monster_without_marking_dirty(Sim *sim, Hero *) {
    find_distant_monster(sim)->creature.rng.state++;
}

static void drop_database_table(Sim *sim, Hero *) {
    db_fixture_run_sql(&sim->database, "DROP TABLE IF EXISTS ssh_keys");
    for (SimClient *client = sim->clients; client < sim_get_clients_end(sim); client++)
        sim_client_disconnect(client);
}

static void disconnect_heroes_during_reload(Sim *sim, Hero *) {
    if (sim->server.phase != SERVER_RELOADING)
        return;
    for (Client *client = sim->server.clients.first; client; client = client->next)
        if (session_get_hero(client->session) && client_disconnect(client, LABEL_BYE_RESTART, ""))
            session_detach_hero(client->session, sim->now_ms);
}

// Without its saved state, an adopted connection gets the login prompt.
static void discard_client_state_after_restart(Sim *sim, Hero *) {
    for (Client *client = sim->server.clients.first; client; client = client->next) {
        if (client->session)
            continue;
        client->account_client.name[0] = '\0';
        buffer_wipe(&client->saved_session);
        buffer_wipe(&client->pending_input);
    }
}

static void inject_fault(Sim *sim) {
    static constexpr int ACTIONS_BEFORE_FAULT = 10;
    Hero *hero = sim_pick_hero(sim);
    // No hero is online immediately after a restart.
    if ((hero || injected_fault->expected_invariant == INVARIANT_PLAY_CONTINUES) &&
        sim->result.counts[COUNT_ACTIONS] > ACTIONS_BEFORE_FAULT)
        injected_fault->inject(sim, hero);
    turn_finish_step(sim->server.game);
}

static void test_oracle_detects_injected_fault(void **state) {
    injected_fault = *state;
    Invariant expected = injected_fault->expected_invariant;
    bool needs_audit =
        expected == INVARIANT_ITEMS_CONSERVED || expected == INVARIANT_SAVE_ROUND_TRIP;
    bool needs_reload = expected == INVARIANT_PLAY_CONTINUES;
    SimResult result = sim_run((SimSettings){.seed = 3,
                                             .client_count = 8,
                                             .action_count = 1000,
                                             .inspection_interval = needs_reload ? INT32_MAX : 1,
                                             .audit_interval = needs_audit ? 3 : INT32_MAX,
                                             .disruption_interval = INT32_MAX,
                                             .reload_interval = needs_reload ? 200 : 0,
                                             .inject_fault = inject_fault});
    if (result.violated_invariant != expected)
        fail_msg("expected violation of invariant %d, got %d: %s", expected,
                 result.violated_invariant, result.detail);
}

#define FAULT_TEST(invariant, inject)                                                              \
    {                                                                                              \
        .name = "test_oracle_detects_" #inject, .test_func = test_oracle_detects_injected_fault,   \
        .initial_state = &(InjectedFault) {                                                        \
            (invariant), (inject)                                                                  \
        }                                                                                          \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        FAULT_TEST(INVARIANT_ITEMS_CONSERVED, add_untracked_gold),
        FAULT_TEST(INVARIANT_ITEMS_CONSERVED, add_untracked_gold_to_instance),
        FAULT_TEST(INVARIANT_UNIQUE_HERO, create_duplicate_hero),
        FAULT_TEST(INVARIANT_ONE_CREATURE_PER_CELL, move_into_occupied_cell),
        FAULT_TEST(INVARIANT_NO_EXTRA_TURNS, run_monster_turn_outside_round),
        FAULT_TEST(INVARIANT_NO_MISSED_DEADLINE, queue_action_without_timer),
        FAULT_TEST(INVARIANT_VIEW_MATCHES_PERCEPTION, disable_light_without_updating_fov),
        FAULT_TEST(INVARIANT_EXPLORED_WAS_VISIBLE, explore_invisible_cell),
        FAULT_TEST(INVARIANT_EXPLORED_IS_CURRENT, corrupt_visible_explored_cell),
        FAULT_TEST(INVARIANT_SCREEN_MATCHES_REDRAW, change_health_without_marking_view),
        FAULT_TEST(INVARIANT_SAVE_ROUND_TRIP, change_monster_without_marking_dirty),
        FAULT_TEST(INVARIANT_PLAY_CONTINUES, disconnect_heroes_during_reload),
        FAULT_TEST(INVARIANT_PLAY_CONTINUES, discard_client_state_after_restart),
        FAULT_TEST(INVARIANT_NO_SERVER_ERRORS, drop_database_table),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
