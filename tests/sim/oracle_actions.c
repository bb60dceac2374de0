// Checks each action of a hero: its cost, its rate, the queue that it waited in, and its frame.
#include <inttypes.h>

#include "base/int_math.h"
#include "game/actions/auto_action.h"
#include "game/actions/follow.h"
#include "game/turns/command_dispatch.h"
#include "oracle.h"
#include "session/render/frame_renderer.h"

SPY_ON(auto_action_take_step);
SPY_ON(dispatch_accept_command);
SPY_ON(dispatch_run_action);
SPY_ON(follow_take_step);
SPY_ON(frame_renderer_send_frame);

static constexpr int QUEUE_CAPACITY = 32;
// A monster that comes into view within this many steps must clear the queue.
static constexpr int THREAT_RADIUS = 12;

static int predict_queue_length(Sim *sim, Hero *hero) {
    model_collect_encounter(sim, hero, &sim->round.encounter);
    if (model_get_hero(sim, hero->id)->owed_round_count && sim->round.encounter.members.count > 1) {
        sim->result.counts[COUNT_ACTIONS_REPLACED] += hero->turn.action_queue.count > 0;
        return 1;
    }
    sim->result.counts[COUNT_QUEUE_OVERFLOWS] += hero->turn.action_queue.count == QUEUE_CAPACITY;
    return min_int(hero->turn.action_queue.count + 1, QUEUE_CAPACITY);
}

void spy_dispatch_accept_command(Game *game, Hero *hero, const Command *command) {
    Sim *sim = current_sim;
    bool is_action = command->type < COMMAND_NO_OP, is_queued = is_action && !hero_is_down(hero);
    if (is_action && sim->is_input_free)
        sim_report_violation(sim, INVARIANT_ACTION_COST,
                             "a look, menu or chat input of %s issued action %d", hero->name,
                             command->type);
    oracle_record_input(sim, hero);
    model_get_hero(sim, hero->id)->has_queued_actions &= hero->turn.action_queue.count > 0;
    int expected_length = is_queued ? predict_queue_length(sim, hero) : 0;
    sim->command = command;
    sim->commanding_hero = hero;
    real_dispatch_accept_command(game, hero, command);
    sim->command = nullptr;
    sim->commanding_hero = nullptr;
    if (command->type == COMMAND_ACCEPT || command->type == COMMAND_JOIN) // these move heroes
        oracle_record_visible_cells(sim);
    if (is_queued && hero->turn.action_queue.count != expected_length)
        sim_report_violation(sim, INVARIANT_ACTION_QUEUE, "%s has %d queued actions, expected %d",
                             hero->name, hero->turn.action_queue.count, expected_length);
    oracle_check_pursuers_resumed(sim, hero);
}

void oracle_record_queue(Sim *sim, const Hero *hero) {
    HeroModel *model = model_get_hero(sim, hero->id);
    if (model->has_queued_actions || !hero->creature.level || !hero->turn.action_queue.count)
        return;
    model->has_queued_actions = true;
    model->was_hurt = false;
    model->visible_ids.count = 0;
    game_build_view(sim->server.game, hero, &sim->view);
    VEC_EACH (creature, sim->view.creatures)
        VEC_PUSH(model->visible_ids, creature->id);
}

static void check_queued_action(Sim *sim, const Hero *hero) {
    const HeroModel *model = model_get_hero(sim, hero->id);
    if (model->was_hurt)
        sim_report_violation(sim, INVARIANT_ACTION_QUEUE, "%s ran a queued action after damage",
                             hero->name);
    game_build_view(sim->server.game, hero, &sim->view);
    VEC_EACH (creature, sim->view.creatures)
        if (creature->type == VISIBLE_MONSTER &&
            point_count_steps(creature->position, hero->creature.position) <= THREAT_RADIUS &&
            !model_contains_id(&model->visible_ids, creature->id))
            sim_report_violation(sim, INVARIANT_ACTION_QUEUE,
                                 "%s ran a queued action after a monster came into view at %d,%d",
                                 hero->name, creature->position.x, creature->position.y);
    sim->result.counts[COUNT_QUEUED_ACTIONS]++;
}

static void begin_action(Sim *sim, const Hero *hero, bool is_stunned) {
    if (model_get_hero(sim, hero->id)->owed_round_count)
        sim_report_violation(sim, INVARIANT_NO_EXTRA_TURNS, "%s acted twice in a round",
                             hero->name);
    if (is_stunned != model_has_status_flag(&hero->creature, STATUS_STUNNED))
        sim_report_violation(sim, INVARIANT_NO_EXTRA_TURNS, "%s %s", hero->name,
                             is_stunned ? "lost a turn without a stun" : "acted while stunned");
    sim->acting_hero = hero;
    sim->action_slowdown = model_has_status_flag(&hero->creature, STATUS_SLOWED) ? 2 : 1;
    oracle_record_input(sim, hero);
    oracle_check_pursuers_resumed(sim, hero);
}

// Returns `turn_count`.
static int end_action(Sim *sim, const Hero *hero, int turn_count) {
    sim->acting_hero = nullptr;
    if (!turn_count)
        return 0;
    HeroModel *model = model_get_hero(sim, hero->id);
    Time *oldest_time_ms =
        &model->action_times_ms[model->action_count++ % MODEL_ACTIONS_PER_SECOND];
    if (*oldest_time_ms && sim->now_ms - *oldest_time_ms < 1000)
        sim_report_violation(sim, INVARIANT_ACTION_RATE, "%s took %d actions in %" PRId64 " ms",
                             hero->name, MODEL_ACTIONS_PER_SECOND + 1,
                             sim->now_ms - *oldest_time_ms);
    *oldest_time_ms = model->wait_start_time_ms = sim->now_ms;
    model->owed_round_count = turn_count * sim->action_slowdown;
    sim->result.counts[COUNT_SLOWED_ACTIONS] += sim->action_slowdown > 1;
    model->anchor_position = hero->creature.position;
    sim->result.counts[COUNT_HERO_TURNS] += turn_count;
    return turn_count;
}

void oracle_record_stunned_turn(Sim *sim, const Hero *hero) {
    begin_action(sim, hero, true);
    end_action(sim, hero, 1);
}

// Returns the cost of a step into a door or an impassable tile, neither of which moves the hero.
// Returns -1 for any other step, and for a cell whose marker may have a trigger.
static int predict_bump_cost(const Hero *hero, Point cell) {
    const Level *level = hero->creature.level;
    const TileDefinition *tile = level_get_tile(level, cell);
    if (tile->is_walkable || (level_contains_cell(level, cell) && level_find_spawn(level, cell)))
        return -1;
    if (tile->key_item)
        return model_count_carried(hero, tile->key_item) > 0;
    return tile->opened_code || tile->revealed_code || tile->bump_effects.count;
}

static int run_deliberate_step(Sim *sim, Hero *hero, const Command *command) {
    Point origin = hero->creature.position, cell = point_step(origin, command->direction);
    bool is_confused = model_has_status_flag(&hero->creature, STATUS_CONFUSED);
    bool is_rooted = model_has_status_flag(&hero->creature, STATUS_ROOTED);
    int bump_cost = is_confused ? -1 : predict_bump_cost(hero, cell);
    bool must_swap = !is_confused && !is_rooted && oracle_must_swap(hero, cell);
    long old_effect_count = sim->effect_count;
    sim->is_step_deliberate = true;
    int turn_count = real_dispatch_run_action(sim->server.game, hero, command);
    sim->is_step_deliberate = false;
    bool has_run_effects = sim->effect_count > old_effect_count; // which may move the hero
    bool has_walked = !has_run_effects && !point_equal(hero->creature.position, origin);
    if (is_rooted && has_walked)
        sim_report_violation(sim, INVARIANT_DISPLACEMENT, "%s walked while rooted", hero->name);
    if (bump_cost >= 0 && (turn_count != bump_cost || has_walked))
        sim_report_violation(sim, INVARIANT_ACTION_COST,
                             "the step of %s into %d,%d cost %d turns, expected %d and no movement",
                             hero->name, cell.x, cell.y, turn_count, bump_cost);
    if (must_swap && !has_run_effects && !point_equal(hero->creature.position, cell))
        sim_report_violation(sim, INVARIANT_DISPLACEMENT, "%s did not swap with the hero at %d,%d",
                             hero->name, cell.x, cell.y);
    sim->result.counts[COUNT_WALL_BUMPS] += bump_cost == 0;
    sim->result.counts[COUNT_DOORS_OPENED] += bump_cost == 1;
    return turn_count;
}

int spy_dispatch_run_action(Game *game, Hero *hero, const Command *command) {
    Sim *sim = current_sim;
    HeroModel *model = model_get_hero(sim, hero->id);
    begin_action(sim, hero, false);
    // A hero that follows a leader is not interrupted by a monster, and exploring may continue
    // that.
    bool is_following = command->type == COMMAND_EXPLORE && hero->turn.follow.leader_id;
    if (model->has_queued_actions && !is_following)
        check_queued_action(sim, hero);
    int turn_count = command->type == COMMAND_MOVE ? run_deliberate_step(sim, hero, command)
                                                   : real_dispatch_run_action(game, hero, command);
    model->has_queued_actions &= hero->turn.action_queue.count > 0;
    model->needs_frame |= turn_count > 0;
    return end_action(sim, hero, turn_count);
}

int spy_auto_action_take_step(Game *game, Hero *hero) {
    begin_action(current_sim, hero, false);
    return end_action(current_sim, hero, real_auto_action_take_step(game, hero));
}

int spy_follow_take_step(Game *game, Hero *hero) {
    begin_action(current_sim, hero, false);
    int turn_count = real_follow_take_step(game, hero);
    current_sim->result.counts[COUNT_FOLLOW_STEPS] += turn_count > 0;
    return end_action(current_sim, hero, turn_count);
}

void spy_frame_renderer_send_frame(Session *session, const View *view) {
    if (session->hero)
        model_get_hero(current_sim, session->hero->id)->needs_frame = false;
    real_frame_renderer_send_frame(session, view);
}

void oracle_check_frames(Sim *sim) {
    for (SimClient *client = sim->clients; client < sim_get_clients_end(sim); client++) {
        const Session *session = sim_client_get_session(client);
        if (!session || !session->hero)
            continue;
        HeroModel *model = model_get_hero(sim, session->hero->id);
        bool may_delay = client->is_congested || sim->server.clients.is_paused ||
                         !session_is_active(session) || session_awaits_commit(session) ||
                         session->spectated;
        if (model->needs_frame && !may_delay)
            sim_report_violation(sim, INVARIANT_IMMEDIATE_RESULT,
                                 "%s got no frame in the loop iteration of its action",
                                 session->hero->name);
        model->needs_frame = false;
    }
}
