// Spies on calls between the game's own files, to maintain the counters and the turn model. A
// spy that serves one oracle is in that oracle's file.
#include "game/perception/notify.h"
#include "game/rules/hero_stats.h"
#include "game/rules/knockout.h"
#include "game/state/level.h"
#include "game/turns/turn_scheduler.h"
#include "oracle.h"

SPY_ON(game_advance_time);
SPY_ON(game_submit_command);
SPY_ON(hero_die);
SPY_ON(knockout_defeat_hero);
SPY_ON(level_add_creature);
SPY_ON(notify_hero);
SPY_ON(turn_run_hero);

Sim *current_sim;

static void increment_counter(SimCounter counter) {
    current_sim->result.counts[counter]++;
}

void spy_notify_hero(Game *game, Hero *hero, Message message) {
    Sim *sim = current_sim;
    if (message.id == NOTE_MAPPED || message.id == NOTE_COPY_MAP) {
        if (hero == sim->tracked_hero.hero)
            oracle_allow_mapping(sim);
    } else if (message.id == NOTE_HURT || message.id == NOTE_SHOT ||
               message.id == NOTE_TAKE_DAMAGE || message.id == NOTE_TAKE_TYPED_DAMAGE) {
        model_get_hero(sim, hero->id)->was_hurt = true;
    } else if (message.id == NOTE_REVIVED) {
        oracle_allow_vitals_change(sim, hero);
    } else if (message.id == NOTE_STUNNED) {
        oracle_record_stunned_turn(sim, hero);
    }
    coverage_count_message(sim, message.id);
    oracle_record_item_message(sim, &message);
    oracle_record_message(sim, hero, &message);
    real_notify_hero(game, hero, message);
}

void spy_game_advance_time(Game *game, Time now_ms) {
    real_game_advance_time(game, now_ms);
    oracle_check_deadlines(current_sim);
}

void spy_game_submit_command(Game *game, Hero *hero, const Command *command, Time now_ms) {
    real_game_submit_command(game, hero, command, now_ms);
    oracle_record_queue(current_sim, hero);
    current_sim->result.counts[COUNT_TRAVELS_TO_COMPANIONS] +=
        command->type == COMMAND_TRAVEL_TO_HERO && hero->turn.follow.leader_id;
}

// A creature that only moves within its level still has that level.
void spy_level_add_creature(Level *level, Creature *creature, Point cell) {
    if (creature->hero && !creature->level) {
        HeroModel *model = model_get_hero(current_sim, creature->hero->id);
        model->anchor_position = cell;
        model->paused_pursuer_ids.count = 0;
        if (current_sim->command && current_sim->command->type == COMMAND_ACCEPT)
            increment_counter(COUNT_JOINS);
    }
    real_level_add_creature(level, creature, cell);
}

void spy_turn_run_hero(Game *game, Hero *hero) {
    const Hero *tracked_hero = current_sim->tracked_hero.hero;
    bool was_on_same_level = tracked_hero && tracked_hero->creature.level == hero->creature.level;
    real_turn_run_hero(game, hero);
    if (was_on_same_level || (tracked_hero && tracked_hero->creature.level == hero->creature.level))
        oracle_record_visible_cells(current_sim);
}

// A defeat cancels the rounds that the hero's last action had yet to consume.
static void record_defeat(const Hero *hero) {
    current_sim->round.had_displacement = true;
    model_get_hero(current_sim, hero->id)->owed_round_count = 0;
}

void spy_knockout_defeat_hero(Game *game, Hero *hero, const Creature *killer) {
    record_defeat(hero);
    real_knockout_defeat_hero(game, hero, killer);
}

// Records visibility first too, since the hero's light may have just moved and is about to vanish.
void spy_hero_die(Game *game, Hero *hero, const Creature *killer) {
    increment_counter(COUNT_DEATHS);
    record_defeat(hero);
    oracle_record_visible_cells(current_sim);
    real_hero_die(game, hero, killer);
    oracle_record_visible_cells(current_sim);
    oracle_allow_vitals_change(current_sim, hero);
}
