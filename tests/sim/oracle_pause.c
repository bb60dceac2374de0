// Checks when a hero is paused or away, and that a pause neither harms nor benefits it.
#include <inttypes.h>

#include "base/int_math.h"
#include "game/rules/combat.h"
#include "game/rules/pause.h"
#include "oracle.h"

SPY_ON(combat_resolve_attack);
SPY_ON(pause_begin);
SPY_ON(pause_set_away);

static constexpr Time MIN_AWAY_TIMEOUT_MS = 30'000;
// A former pursuer within this many steps must resume when the pause ends.
static constexpr int RESUME_RADIUS = 6;

static Time get_away_timeout_ms(const Sim *sim, const Hero *hero) {
    return max_int64(MIN_AWAY_TIMEOUT_MS, model_get_pace_ms(sim, hero));
}

static void record_pause(Sim *sim, const Hero *hero) {
    HeroModel *model = model_get_hero(sim, hero->id);
    if (model->is_paused)
        return;
    model->is_paused = true;
    model->paused_vitals = model_get_vitals(hero);
    model->paused_pursuer_ids.count = 0;
    VEC_EACH (pursuer, hero->turn.pursuers)
        VEC_PUSH(model->paused_pursuer_ids, (*pursuer)->creature.id);
}

// A stranger's timeout pauses a hero before any monster's turn, and the pace after all of them.
static bool is_pause_due(const Sim *sim, const Hero *hero) {
    const ObservedRound *round = &sim->round;
    const EncounterMember *member = model_find_member(&round->encounter, hero);
    if (!oracle_has_missed_round(sim, member))
        return false;
    if (!member->is_pace)
        return round->outcome == ROUND_SPLITS;
    return round->outcome == ROUND_ENDS && oracle_have_monsters_moved(sim);
}

void spy_pause_begin(Game *game, Hero *hero) {
    Sim *sim = current_sim;
    if (!is_pause_due(sim, hero))
        sim_report_violation(sim, INVARIANT_PAUSE, "%s was paused too early", hero->name);
    sim->result.counts[COUNT_STRANGER_TIMEOUTS] += sim->round.outcome == ROUND_SPLITS;
    record_pause(sim, hero);
    real_pause_begin(game, hero);
}

void spy_pause_set_away(Game *game, Hero *hero) {
    Sim *sim = current_sim;
    HeroModel *model = model_get_hero(sim, hero->id);
    Time idle_ms = sim->now_ms - model->input_time_ms;
    if (idle_ms < get_away_timeout_ms(sim, hero))
        sim_report_violation(sim, INVARIANT_AWAY_BY_TIME, "%s is away after only %" PRId64 " ms",
                             hero->name, idle_ms);
    sim->result.counts[COUNT_AWAY_TIMEOUTS]++;
    model->is_away = true;
    record_pause(sim, hero);
    real_pause_set_away(game, hero);
}

// Returns why the attack is not allowed, or null if it is.
static const char *find_attack_error(const Sim *sim, const Creature *attacker, const Hero *victim) {
    if (attacker->hero)
        return attacker->hero == sim->acting_hero && !attacker->hero->turn.is_paused
                   ? nullptr
                   : "attacked while paused, or outside its own action";
    if (model_get_hero(sim, victim->id)->is_paused)
        return "was attacked while paused";
    return oracle_has_had_turn(sim, victim) ? nullptr
                                            : "was attacked in a round that did not wait for it";
}

void spy_combat_resolve_attack(Game *game, EffectContext context) {
    Sim *sim = current_sim;
    const Creature *attacker = context.source, *victim = context.target;
    const Hero *hero = attacker->hero ? attacker->hero : victim->hero;
    const char *error = find_attack_error(sim, attacker, victim->hero);
    if (error)
        sim_report_violation(sim, INVARIANT_PAUSE, "%s %s", hero->name, error);
    sim->result.counts[COUNT_ATTACKS_AFTER_PACE_TIMEOUT] +=
        attacker->monster &&
        oracle_has_missed_round(sim, model_find_member(&sim->round.encounter, hero));
    real_combat_resolve_attack(game, context);
}

static void check_paused_vitals(Sim *sim, const Hero *hero) {
    const HeroModel *model = model_get_hero(sim, hero->id);
    if (model->is_paused && !model_has_vitals(hero, &model->paused_vitals))
        sim_report_violation(sim, INVARIANT_PAUSE,
                             "the vitals of %s changed in a pause: health %d to %d, mana %d to %d",
                             hero->name, model->paused_vitals.health, hero->creature.health,
                             model->paused_vitals.mana, hero->record.mana);
}

void oracle_allow_vitals_change(Sim *sim, const Hero *hero) {
    model_get_hero(sim, hero->id)->paused_vitals = model_get_vitals(hero);
}

void oracle_record_input(Sim *sim, const Hero *hero) {
    HeroModel *model = model_get_hero(sim, hero->id);
    check_paused_vitals(sim, hero);
    model->input_time_ms = sim->now_ms;
    model->is_paused = model->is_away = false;
}

void oracle_check_pursuers_resumed(Sim *sim, const Hero *hero) {
    CreatureIdList *pursuer_ids = &model_get_hero(sim, hero->id)->paused_pursuer_ids;
    const Level *level = hero->creature.level;
    for (int i = 0; pursuer_ids->count && i < level->sector_count; i++) {
        VEC_EACH (monster, level->sectors[i].monsters) {
            const Creature *creature = &(*monster)->creature;
            if (!model_contains_id(pursuer_ids, creature->id) ||
                point_count_steps(creature->position, hero->creature.position) > RESUME_RADIUS)
                continue;
            if (!model_contains_monster(&hero->turn.pursuers, *monster))
                sim_report_violation(sim, INVARIANT_PAUSE, "a %s did not resume pursuing %s",
                                     (*monster)->definition->id, hero->name);
            sim->result.counts[COUNT_PURSUITS_RESUMED]++;
        }
    }
    pursuer_ids->count = 0;
}

// Time that a hero spends in a round, or on pending actions, does not count towards the timeout.
static bool is_away_overdue(const Sim *sim, const Hero *hero) {
    const HeroModel *model = model_get_hero(sim, hero->id);
    return !model->is_away && !model->owed_round_count && !hero->turn.round_deadline_ms &&
           !hero->turn.action_queue.count && !hero->turn.auto_action.type &&
           sim->now_ms >= max_int64(model->input_time_ms, model->wait_start_time_ms) +
                              get_away_timeout_ms(sim, hero);
}

void oracle_check_pause(Sim *sim, const Hero *hero) {
    const HeroModel *model = model_get_hero(sim, hero->id);
    if (hero->turn.is_away != model->is_away || is_away_overdue(sim, hero))
        sim_report_violation(sim, INVARIANT_AWAY_BY_TIME,
                             "%s has is_away %d, %" PRId64 " ms after its last input", hero->name,
                             hero->turn.is_away, sim->now_ms - model->input_time_ms);
    if (hero->turn.is_paused != model->is_paused || (model->is_paused && hero->turn.pursuers.count))
        sim_report_violation(
            sim, INVARIANT_PAUSE, "%s has is_paused %d and %d pursuers, expected is_paused %d",
            hero->name, hero->turn.is_paused, hero->turn.pursuers.count, model->is_paused);
    check_paused_vitals(sim, hero);
}
