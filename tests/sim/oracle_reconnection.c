// Checks that a hero returns as it left, and that its player is told what happened meanwhile.
#include <stdio.h>

#include "game/turns/hero_presence.h"
#include "oracle.h"
#include "session/core/session_state.h"

SPY_ON(game_acknowledge_unread);
SPY_ON(presence_attach);
SPY_ON(presence_remove_hero);

void oracle_record_logout(Sim *sim, const Hero *hero) {
    model_get_hero(sim, hero->id)->logout =
        (LogoutSnapshot){hero->record.layout_hash, hero->creature.position,
                         hero->record.level_reset_count, model_get_vitals(hero)};
}

// A reload or restart discards the changes after its commit.
static bool will_changes_be_saved(const Sim *sim) {
    return sim->server.phase == SERVER_RUNNING || sim->server.phase == SERVER_COMMITTING;
}

void spy_presence_remove_hero(Game *game, Hero *hero) {
    Sim *sim = current_sim;
    oracle_record_visible_cells(sim);
    if (hero == sim->tracked_hero.hero)
        oracle_end_tracking(sim);
    bool must_die = hero_is_down(hero);
    bool is_saved = will_changes_be_saved(sim);
    if (is_saved)
        oracle_record_logout(sim, hero);
    real_presence_remove_hero(game, hero);
    if (is_saved && must_die)
        oracle_record_logout(sim, hero);
}

static void check_returned_hero(Sim *sim, const Hero *hero, const LogoutSnapshot *logout) {
    Point position = hero->creature.position;
    const Level *level = hero->creature.level;
    // A reset may have locked the hero in, which sends it to the level's start.
    bool is_position_allowed = point_equal(position, logout->position) ||
                               !level_is_cell_free(level, logout->position) ||
                               level->reset_count != logout->level_reset_count;
    if (hero->record.layout_hash != logout->layout_hash || !is_position_allowed ||
        !model_has_vitals(hero, &logout->vitals))
        sim_report_violation(sim, INVARIANT_RECONNECTION,
                             "%s left %d,%d with health %d, but returned to %d,%d with health %d",
                             hero->name, logout->position.x, logout->position.y,
                             logout->vitals.health, position.x, position.y, hero->creature.health);
    sim->result.counts[COUNT_WOUNDED_RECONNECTIONS] +=
        hero->creature.health < hero->creature.stats[STAT_HEALTH];
}

void spy_presence_attach(Game *game, Hero *hero, const GameListener *listener, void *player) {
    Sim *sim = current_sim;
    HeroModel *model = model_get_hero(sim, hero->id);
    const Session *old_session = hero->listener_context;
    oracle_check_entered_hero(sim, player, hero);
    if (sim->server.phase != SERVER_RELOADING)
        sim->result.counts[old_session ? COUNT_TAKEOVERS : COUNT_LOGINS]++;
    model->input_time_ms = sim->now_ms;
    if (hero_is_ignoring(hero, model->pending_tell_sender))
        *model->pending_tell = '\0';
    if (hero->creature.level) {
        oracle_record_logout(sim, hero);
    } else {
        model->owed_round_count = 0;
        model->is_paused = model->is_away = false;
    }
    long old_effect_count = sim->effect_count;
    real_presence_attach(game, hero, listener, player);
    // A quest stage whose conditions have come to hold runs its effects at the login.
    if (model->logout.layout_hash && sim->effect_count == old_effect_count)
        check_returned_hero(sim, hero, &model->logout);
    if (old_session && (old_session->hero || session_is_active(old_session)))
        sim_report_violation(sim, INVARIANT_RECONNECTION,
                             "the old session of %s is still active after a takeover", hero->name);
    oracle_record_visible_cells(sim);
}

void oracle_record_message(Sim *sim, const Hero *hero, const Message *message) {
    HeroModel *model = model_get_hero(sim, hero->id);
    if (message->id == NOTE_DIE || message->id == NOTE_SLAIN) {
        model->has_unreported_death |= !hero->listener && will_changes_be_saved(sim);
    } else if (message->id == NOTE_UNREAD_DEATH) {
        sim->result.counts[COUNT_OFFLINE_DEATHS_REPORTED] += model->has_unreported_death;
        model->has_unreported_death = false;
    } else if (message->id == NOTE_TELL_OFFLINE) {
        HeroModel *recipient = model_get_hero(sim, sim->command->account_id);
        if (*recipient->pending_tell || !will_changes_be_saved(sim))
            return;
        snprintf(recipient->pending_tell, sizeof recipient->pending_tell, "%s", message->text);
        memcpy(recipient->pending_tell_sender, hero->folded_name, sizeof hero->folded_name);
    } else if (message->id == NOTE_TELL_FROM && hero->listener && *model->pending_tell &&
               strncmp(message->text, model->pending_tell, sizeof model->pending_tell - 1) == 0) {
        sim->result.counts[COUNT_OFFLINE_TELLS_DELIVERED]++;
        *model->pending_tell = '\0';
    }
}

// A resumed session is told at its first input, and any other at its login.
void spy_game_acknowledge_unread(Game *game, Hero *hero, Time now_ms) {
    Sim *sim = current_sim;
    real_game_acknowledge_unread(game, hero, now_ms);
    HeroModel *model = model_get_hero(sim, hero->id);
    if (model->has_unreported_death)
        sim_report_violation(sim, INVARIANT_UNREAD_DELIVERED,
                             "%s was not told that it died while disconnected", hero->name);
    if (*model->pending_tell)
        sim_report_violation(sim, INVARIANT_UNREAD_DELIVERED,
                             "%s did not receive the offline tell \"%s\" from %s", hero->name,
                             model->pending_tell, model->pending_tell_sender);
}
