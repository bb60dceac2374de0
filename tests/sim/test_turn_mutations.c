// Mutation tests of the turn oracles. Each test makes one function of the server misbehave, through
// a linker wrapper, and expects the matching oracle to report the violation.
#include "cmocka_include.h"
#include "game/actions/follow.h"
#include "game/actions/movement.h"
#include "game/ai/monster_ai.h"
#include "game/perception/level_mutation.h"
#include "game/perception/notify.h"
#include "game/perception/threat_detection.h"
#include "game/perception/unread_messages.h"
#include "game/rules/aggro.h"
#include "game/rules/combat.h"
#include "game/rules/displacement.h"
#include "game/rules/hero_stats.h"
#include "game/rules/knockout.h"
#include "game/snapshot/view_builder.h"
#include "game/social/party.h"
#include "game/state/action_queue.h"
#include "game/turns/turn_scheduler.h"
#include "oracle.h"
#include "persistence/mail_store.h"
#include "session/core/frame_scheduler.h"
#include "session/core/session_context.h"
#include "sim_assertions.h"

SPY_ON(action_queue_push);
SPY_ON(aggro_resume_pursuers);
SPY_ON(aggro_suspend_pursuers);
SPY_ON(follow_wake_party);
SPY_ON(frame_scheduler_request_now);
SPY_ON(game_create);
SPY_ON(knockout_count_round);
SPY_ON(mail_store_queue_insert);
SPY_ON(movement_take_step);
SPY_ON(mutation_swap_creatures);
SPY_ON(notify_interrupt);
SPY_ON(party_attach_hero);
SPY_ON(party_get_pace_ms);
SPY_ON(path_search_run);
SPY_ON(session_send_command);
SPY_ON(threat_detect_new);
SPY_ON(timer_heap_schedule);
SPY_ON(unread_add_death);
SPY_ON(view_build_for_player);

typedef enum {
    DELAY_FRAMES,
    CHARGE_FOR_WALLS,
    CHARGE_FOR_CHAT,
    MOVE_MONSTERS_TWICE,
    ACT_TWICE,
    EXTEND_TURN_TIMEOUT,
    EXTEND_PACE,
    HIDE_COUNTDOWN,
    HEAL_IN_PAUSE,
    ATTACK_PAUSED_HERO,
    COUNTERATTACK_IN_PAUSE,
    FORGET_PURSUERS,
    SET_AWAY_ON_MISSED_ROUND,
    DROP_AWAY_TIMER,
    DISPLACE_BUSY_HEROES,
    SKIP_SWAP,
    DISPLACE_TO_STAIRS,
    ARRIVE_AT_START,
    REMOVE_RATE_LIMIT,
    REMOVE_QUEUE_LIMIT,
    KEEP_QUEUE_ON_DAMAGE,
    IGNORE_NEW_THREATS,
    HEAL_ON_LOGIN,
    FORGET_DEATH,
    DROP_MAIL,
    MUTATION_COUNT,
} Mutation;

static Mutation active_mutation;

void spy_frame_scheduler_request_now(Session *session) {
    if (active_mutation == DELAY_FRAMES && session->hero)
        frame_scheduler_request_by(session, current_sim->now_ms + 1);
    else
        real_frame_scheduler_request_now(session);
}

int spy_movement_take_step(Game *game, Hero *hero, const Command *command) {
    int turn_count = real_movement_take_step(game, hero, command);
    return turn_count ? turn_count : active_mutation == CHARGE_FOR_WALLS;
}

void spy_session_send_command(Session *session, Command command) {
    real_session_send_command(session, command);
    if (active_mutation == CHARGE_FOR_CHAT && command.text)
        real_session_send_command(session, (Command){.type = COMMAND_WAIT});
}

void spy_knockout_count_round(Game *game, const Hero *hero) {
    real_knockout_count_round(game, hero);
    if (active_mutation == MOVE_MONSTERS_TWICE && hero->turn.pursuers.count)
        monster_ai_take_turn(game, hero->turn.pursuers.items[0]);
}

void spy_action_queue_push(Hero *hero, const Command *command) {
    bool is_full = hero->turn.action_queue.count == MAX_QUEUED_ACTIONS;
    real_action_queue_push(hero, command);
    if (active_mutation == REMOVE_QUEUE_LIMIT && is_full)
        VEC_PUSH(hero->turn.action_queue, *command);
    if (active_mutation == ACT_TWICE && current_sim->now_ms >= hero->turn.next_action_time_ms)
        hero->turn.busy_round_count = 0;
}

Game *spy_game_create(const World *world, GameSettings settings) {
    settings.turn_timeout_ms += active_mutation == EXTEND_TURN_TIMEOUT;
    return real_game_create(world, settings);
}

Time spy_party_get_pace_ms(const Party *party, const GameSettings *settings) {
    return real_party_get_pace_ms(party, settings) + (active_mutation == EXTEND_PACE);
}

void spy_view_build_for_player(const Game *game, const Hero *hero, View *view) {
    real_view_build_for_player(game, hero, view);
    if (active_mutation == HIDE_COUNTDOWN)
        view->round_ms_left = 0;
}

static void resolve_empty_attack(Game *game, Creature *attacker, Creature *victim) {
    EffectContext context = effect_context_at(attacker, victim);
    context.attack = &(Attack){.ability = &(Ability){}};
    combat_resolve_attack(game, context);
}

void spy_aggro_suspend_pursuers(Game *game, Hero *hero) {
    Creature *pursuer =
        hero->turn.pursuers.count ? &hero->turn.pursuers.items[0]->creature : nullptr;
    if (pursuer && active_mutation == ATTACK_PAUSED_HERO)
        resolve_empty_attack(game, pursuer, &hero->creature);
    if (pursuer && active_mutation == COUNTERATTACK_IN_PAUSE)
        resolve_empty_attack(game, &hero->creature, pursuer);
    hero->creature.health += active_mutation == HEAL_IN_PAUSE;
    hero->turn.is_away |= active_mutation == SET_AWAY_ON_MISSED_ROUND;
    real_aggro_suspend_pursuers(game, hero);
}

void spy_aggro_resume_pursuers(Game *game, Hero *hero) {
    if (active_mutation != FORGET_PURSUERS)
        real_aggro_resume_pursuers(game, hero);
}

void spy_timer_heap_schedule(TimerHeap *heap, TimerNode *node, Time deadline_ms) {
    bool is_away_timer = deadline_ms > current_sim->now_ms + 20'000;
    real_timer_heap_schedule(
        heap, node, active_mutation == DROP_AWAY_TIMER && is_away_timer ? TIME_NEVER : deadline_ms);
}

void spy_mutation_swap_creatures(Game *game, Creature *one, Creature *other) {
    if (active_mutation != SKIP_SWAP)
        real_mutation_swap_creatures(game, one, other);
    if (active_mutation == DISPLACE_TO_STAIRS)
        mutation_move_creature(game, other, other->level->stairs_down);
}

// The search for a free cell is the only one whose context is the level, and that has a goal.
bool spy_path_search_run(PathSearch *search, const PathQuery *query, Point *goal) {
    PathQuery mutated_query = *query;
    if (active_mutation == ARRIVE_AT_START && query->is_goal)
        VEC_EACH (level, current_sim->server.game->level_cache.levels)
            if (query->context == *level)
                mutated_query.origin = (*level)->level_template->start_position;
    return real_path_search_run(search, &mutated_query, goal);
}

void spy_follow_wake_party(Game *game, const Hero *hero) {
    real_follow_wake_party(game, hero);
    if (active_mutation == REMOVE_RATE_LIMIT)
        hero->creature.hero->turn.next_action_time_ms = game->now_ms + 1;
    if (active_mutation == DISPLACE_BUSY_HEROES)
        VEC_EACH (other, hero->creature.level->heroes)
            if (*other != hero && (*other)->turn.pursuers.count)
                displacement_swap(game, &hero->creature.hero->creature, *other);
}

const Creature *spy_threat_detect_new(Game *game, Hero *hero) {
    return active_mutation == IGNORE_NEW_THREATS ? nullptr : real_threat_detect_new(game, hero);
}

void spy_notify_interrupt(Game *game, Hero *hero) {
    if (active_mutation != KEEP_QUEUE_ON_DAMAGE || !model_get_hero(current_sim, hero->id)->was_hurt)
        real_notify_interrupt(game, hero);
}

void spy_party_attach_hero(Game *game, Hero *hero) {
    real_party_attach_hero(game, hero);
    if (active_mutation == HEAL_ON_LOGIN)
        hero->creature.health = hero->creature.stats[STAT_HEALTH];
}

void spy_unread_add_death(Game *game, Hero *hero) {
    if (active_mutation != FORGET_DEATH)
        real_unread_add_death(game, hero);
}

void spy_mail_store_queue_insert(Transaction *transaction, const OutgoingMail *outgoing) {
    if (active_mutation != DROP_MAIL)
        real_mail_store_queue_insert(transaction, outgoing);
}

// These hooks cause situations that are rare in random play, to shorten the runs.

static void kill_disconnected_heroes(Sim *sim) {
    VEC_EACH (hero, sim->server.game->heroes.all)
        if ((*hero)->creature.level && !(*hero)->listener)
            hero_die(sim->server.game, *hero, nullptr);
    turn_finish_step(sim->server.game);
}

static void idle_all_clients(Sim *sim) {
    if (sim->iteration_count != 100)
        return;
    for (SimClient *client = sim->clients; client < sim_get_clients_end(sim); client++)
        client->next_action_time_ms = sim->now_ms + 2 * AWAY_TIMEOUT_MS;
}

static void disconnect_random_client(Sim *sim) {
    if (!sim_roll_one_in(sim, 60))
        return;
    SimClient *client = &sim->clients[rng_roll_below(&sim->rng, sim->settings.client_count)];
    sim_client_disconnect(client);
    client->next_action_time_ms = sim->now_ms + 2000;
}

static void keep_queue_nonempty(Sim *sim) {
    const HeroList *online = &sim->server.game->heroes.online;
    if (!online->count)
        return;
    Hero *hero = online->items[0];
    game_submit_command(sim->server.game, hero, &(Command){.type = COMMAND_WAIT}, sim->now_ms);
    if (sim_roll_one_in(sim, 20))
        state_mutator_mutate_hero(sim, hero);
}

static void (*const iteration_hooks[MUTATION_COUNT])(Sim *sim) = {
    [DROP_AWAY_TIMER] = idle_all_clients,       [REMOVE_RATE_LIMIT] = keep_queue_nonempty,
    [IGNORE_NEW_THREATS] = keep_queue_nonempty, [HEAL_ON_LOGIN] = disconnect_random_client,
    [FORGET_DEATH] = kill_disconnected_heroes,  [DROP_MAIL] = disconnect_random_client,
};

// A run ends at the first violation, long before `action_count`.
static void test_oracle_detects_mutation(void **state) {
    const MutationCase *test_case = *state;
    active_mutation = (Mutation)test_case->mutation;
    sim_run_until_violation(
        (SimSettings){.seed = 3,
                      .client_count = 8,
                      .action_count = 50'000,
                      .inspection_interval = active_mutation == HIDE_COUNTDOWN ? 50 : INT32_MAX,
                      .audit_interval = INT32_MAX,
                      .disruption_interval = INT32_MAX,
                      .favors_parties = true,
                      .inject_fault = iteration_hooks[active_mutation]},
        test_case->expected_invariant, test_case->expected_detail);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MUTATION_TEST(DELAY_FRAMES, INVARIANT_IMMEDIATE_RESULT, "no frame"),
        MUTATION_TEST(CHARGE_FOR_WALLS, INVARIANT_ACTION_COST, "cost 1 turns"),
        MUTATION_TEST(CHARGE_FOR_CHAT, INVARIANT_ACTION_COST, "issued action"),
        MUTATION_TEST(MOVE_MONSTERS_TWICE, INVARIANT_NO_EXTRA_TURNS, "moved twice"),
        MUTATION_TEST(ACT_TWICE, INVARIANT_NO_EXTRA_TURNS, "acted twice"),
        MUTATION_TEST(EXTEND_TURN_TIMEOUT, INVARIANT_ROUND_ENDS_ON_TIME, "round_deadline_ms"),
        MUTATION_TEST(EXTEND_PACE, INVARIANT_ROUND_ENDS_ON_TIME, "round_deadline_ms"),
        MUTATION_TEST(HIDE_COUNTDOWN, INVARIANT_COUNTDOWN, "0 ms"),
        MUTATION_TEST(HEAL_IN_PAUSE, INVARIANT_PAUSE, "changed in a pause"),
        MUTATION_TEST(ATTACK_PAUSED_HERO, INVARIANT_PAUSE, "was attacked while paused"),
        MUTATION_TEST(COUNTERATTACK_IN_PAUSE, INVARIANT_PAUSE, "outside its own action"),
        MUTATION_TEST(FORGET_PURSUERS, INVARIANT_PAUSE, "did not resume"),
        MUTATION_TEST(SET_AWAY_ON_MISSED_ROUND, INVARIANT_AWAY_BY_TIME, "is_away 1"),
        MUTATION_TEST(DROP_AWAY_TIMER, INVARIANT_AWAY_BY_TIME, "is_away 0"),
        MUTATION_TEST(DISPLACE_BUSY_HEROES, INVARIANT_DISPLACEMENT, "automatic movement"),
        MUTATION_TEST(SKIP_SWAP, INVARIANT_DISPLACEMENT, "did not swap"),
        MUTATION_TEST(DISPLACE_TO_STAIRS, INVARIANT_DISPLACEMENT, "swaps moved"),
        MUTATION_TEST(ARRIVE_AT_START, INVARIANT_DISPLACEMENT, "an arrival"),
        MUTATION_TEST(REMOVE_RATE_LIMIT, INVARIANT_ACTION_RATE, "31 actions"),
        MUTATION_TEST(REMOVE_QUEUE_LIMIT, INVARIANT_ACTION_QUEUE, "33 queued"),
        MUTATION_TEST(KEEP_QUEUE_ON_DAMAGE, INVARIANT_ACTION_QUEUE, "after damage"),
        MUTATION_TEST(IGNORE_NEW_THREATS, INVARIANT_ACTION_QUEUE, "came into view"),
        MUTATION_TEST(HEAL_ON_LOGIN, INVARIANT_RECONNECTION, "but returned"),
        MUTATION_TEST(FORGET_DEATH, INVARIANT_UNREAD_DELIVERED, "died"),
        MUTATION_TEST(DROP_MAIL, INVARIANT_UNREAD_DELIVERED, "offline tell"),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
