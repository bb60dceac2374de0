// Checks when a round ends, who acts in it, and the countdown that its heroes are shown.
#include <inttypes.h>

#include "base/int_math.h"
#include "game/ai/monster_ai.h"
#include "game/turns/combat_round.h"
#include "oracle.h"

SPY_ON(monster_ai_take_turn);
SPY_ON(round_resolve_if_ready);

bool oracle_has_missed_round(const Sim *sim, const EncounterMember *member) {
    return member && member->deadline_ms && member->deadline_ms <= sim->now_ms;
}

// A hero that has acted or let the pace expire in another encounter may be hit by a stray shot.
bool oracle_has_had_turn(const Sim *sim, const Hero *hero) {
    Time deadline_ms = hero->turn.round_deadline_ms;
    return model_find_member(&sim->round.encounter, hero) ||
           model_get_hero(sim, hero->id)->owed_round_count ||
           (deadline_ms && deadline_ms <= sim->now_ms);
}

bool oracle_have_monsters_moved(const Sim *sim) {
    VEC_EACH (monster, sim->round.encounter.monsters)
        if ((*monster)->creature.health > 0 &&
            !model_contains_monster(&sim->round.moved_monsters, *monster))
            return false;
    return true;
}

static RoundOutcome predict_outcome(const Sim *sim, const ReferenceEncounter *encounter) {
    RoundOutcome outcome = encounter->has_begun ? ROUND_ENDS : ROUND_WAITS;
    VEC_EACH (member, encounter->members) {
        if (oracle_has_missed_round(sim, member) && !member->is_pace)
            return ROUND_SPLITS;
        if (member->deadline_ms > sim->now_ms)
            outcome = ROUND_WAITS;
    }
    return outcome;
}

// Returns the nearest hero that an idle `monster` could target, or null.
static const Hero *find_nearest_target(const Monster *monster) {
    const Level *level = monster->creature.level;
    Point position = monster->creature.position;
    const Hero *nearest = nullptr;
    VEC_EACH (hero, level->heroes)
        if (hero_is_targetable(*hero) &&
            point_count_steps(position, (*hero)->creature.position) <= level->max_sight_radius &&
            (!nearest ||
             point_is_nearer(position, (*hero)->creature.position, nearest->creature.position)))
            nearest = *hero;
    return nearest;
}

// Returns why `monster` may not take a turn now, or null if it may.
static const char *find_turn_error(const ObservedRound *round, const Monster *monster) {
    if (round->outcome != ROUND_ENDS)
        return "although no round was due to end";
    if (model_contains_monster(&round->moved_monsters, monster))
        return "twice in a round";
    if (model_contains_monster(&round->encounter.monsters, monster))
        return nullptr;
    if (monster->targets.count)
        return "in the round of another encounter";
    // After a displacement, the hero that justifies the turn may no longer be the nearest.
    return round->had_displacement ||
                   model_find_member(&round->encounter, find_nearest_target(monster))
               ? nullptr
               : "in the round of a hero who is not the nearest";
}

void spy_monster_ai_take_turn(Game *game, Monster *monster) {
    Sim *sim = current_sim;
    const char *error = find_turn_error(&sim->round, monster);
    if (error)
        sim_report_violation(sim, INVARIANT_NO_EXTRA_TURNS, "a %s moved %s",
                             monster->definition->id, error);
    sim->result.counts[COUNT_MONSTER_TURNS]++;
    VEC_PUSH(sim->round.moved_monsters, monster);
    real_monster_ai_take_turn(game, monster);
}

static void end_round(Sim *sim) {
    static const SimCounter pace_counters[PACE_COUNT] = {[PACE_FAST] = COUNT_FAST_PACE_TIMEOUTS,
                                                         [PACE_NORMAL] = COUNT_NORMAL_PACE_TIMEOUTS,
                                                         [PACE_SLOW] = COUNT_SLOW_PACE_TIMEOUTS};
    const ReferenceEncounter *encounter = &sim->round.encounter;
    sim->result.counts[COUNT_SHARED_ROUNDS] += encounter->members.count > 1;
    if (!oracle_have_monsters_moved(sim))
        sim_report_violation(sim, INVARIANT_ROUND_ENDS_ON_TIME,
                             "a monster got no turn in a round that was due to end");
    VEC_EACH (member, encounter->members) {
        HeroModel *model = model_get_hero(sim, member->hero->id);
        if (model->owed_round_count) {
            model->owed_round_count--;
            model->wait_start_time_ms = sim->now_ms;
        }
        if (!member->deadline_ms)
            continue;
        sim->result.counts[pace_counters[member->hero->social.party->pace]]++;
        if (!model->is_paused)
            sim_report_violation(sim, INVARIANT_PAUSE, "%s let the pace expire, but is not paused",
                                 member->hero->name);
    }
}

void spy_round_resolve_if_ready(Game *game, Hero *hero) {
    Sim *sim = current_sim;
    ObservedRound *round = &sim->round;
    if (hero->creature.level) {
        model_collect_encounter(sim, hero, &round->encounter);
        round->outcome = predict_outcome(sim, &round->encounter);
    }
    round->had_displacement = false;
    round->moved_monsters.count = 0;
    real_round_resolve_if_ready(game, hero);
    if (round->outcome == ROUND_ENDS)
        end_round(sim);
    round->outcome = ROUND_WAITS;
}

// A hero that has acted sees whom the round waits for, until the latest of their deadlines. An
// awaited hero sees its own deadline.
static void check_countdown(Sim *sim, const ReferenceEncounter *encounter) {
    const EncounterMember *viewer = encounter->members.items;
    const View *view = &sim->view;
    game_build_view(sim->server.game, viewer->hero, &sim->view);
    Time deadline_ms = viewer->deadline_ms;
    int expected_count = 0, listed_count = 0;
    VEC_EACH (member, encounter->members) {
        if (viewer->deadline_ms || member->deadline_ms <= sim->now_ms)
            continue;
        deadline_ms = max_int64(deadline_ms, member->deadline_ms);
        expected_count++;
        VEC_EACH (name, view->awaited_names)
            listed_count += strcmp(*name, member->hero->name) == 0;
    }
    Time expected_ms = max_int64(deadline_ms - sim->now_ms, 0);
    if (view->round_ms_left != expected_ms || view->awaited_names.count != expected_count ||
        listed_count != expected_count || view->is_awaited != (viewer->deadline_ms > sim->now_ms))
        sim_report_violation(sim, INVARIANT_COUNTDOWN,
                             "%s is shown %d awaited heroes and %d ms, expected %d and %" PRId64,
                             viewer->hero->name, view->awaited_names.count, view->round_ms_left,
                             expected_count, expected_ms);
    sim->result.counts[COUNT_COUNTDOWNS_CHECKED]++;
}

void oracle_check_round(Sim *sim, Hero *hero) {
    ReferenceEncounter *encounter = &sim->round.encounter;
    model_collect_encounter(sim, hero, encounter);
    Time deadline_ms = encounter->members.items[0].deadline_ms;
    int owed_round_count = model_get_hero(sim, hero->id)->owed_round_count;
    if (predict_outcome(sim, encounter) != ROUND_WAITS)
        sim_report_violation(sim, INVARIANT_ROUND_ENDS_ON_TIME, "the round of %s is overdue",
                             hero->name);
    if (hero->turn.round_deadline_ms != deadline_ms ||
        hero->turn.busy_round_count != owed_round_count)
        sim_report_violation(sim, INVARIANT_ROUND_ENDS_ON_TIME,
                             "%s has round_deadline_ms %" PRId64
                             " and busy_round_count %d, expected %" PRId64 " and %d",
                             hero->name, hero->turn.round_deadline_ms, hero->turn.busy_round_count,
                             deadline_ms, owed_round_count);
    if (encounter->has_begun && sim->iteration_count % sim->settings.inspection_interval == 0)
        check_countdown(sim, encounter);
}
