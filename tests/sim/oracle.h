// The invariant checks. Each computes its expected result naively, without the game's caches or
// indexes, and reports a mismatch with sim_report_violation().
#pragma once

#include "game/rules/effect_handlers.h"
#include "sim_internal.h"

// oracle_rules.c

void oracle_check_creatures(Sim *sim);
// Call immediately after game_advance_time().
void oracle_check_deadlines(Sim *sim);

// oracle_actions.c

// Call after each command of `hero`.
void oracle_record_queue(Sim *sim, const Hero *hero);
// Call when `hero` is told that it has lost a turn to a stun.
void oracle_record_stunned_turn(Sim *sim, const Hero *hero);
// Call after each loop iteration.
void oracle_check_frames(Sim *sim);

// oracle_rounds.c

// `member` may be null.
bool oracle_has_missed_round(const Sim *sim, const EncounterMember *member);
// Whether the current round may harm `hero`, because it has had its chance to act.
bool oracle_has_had_turn(const Sim *sim, const Hero *hero);
// Whether every living monster of the current round's encounter has had its turn.
bool oracle_have_monsters_moved(const Sim *sim);
// Requires that the game has run every timer that is due.
void oracle_check_round(Sim *sim, Hero *hero);

// oracle_pause.c

// Call before each command and each action of `hero`.
void oracle_record_input(Sim *sim, const Hero *hero);
// Call when the game has handled that input.
void oracle_check_pursuers_resumed(Sim *sim, const Hero *hero);
// Call after a change that is legitimate in a pause, such as a revival.
void oracle_allow_vitals_change(Sim *sim, const Hero *hero);
// Requires that the game has run every timer that is due.
void oracle_check_pause(Sim *sim, const Hero *hero);

// oracle_displacement.c

// Whether a deliberate step of `hero` into `cell` must swap it with another hero.
bool oracle_must_swap(const Hero *hero, Point cell);

// oracle_reconnection.c

// Records the state that `hero` must have when it next enters play.
void oracle_record_logout(Sim *sim, const Hero *hero);
// Call for each message that the game sends to `hero`.
void oracle_record_message(Sim *sim, const Hero *hero, const Message *message);

// oracle_perception.c

void oracle_check_view(Sim *sim, const Hero *hero);

// oracle_exploration.c

// Tracks `hero`, so that oracle_end_tracking() can check that its explored maps changed only in
// cells that were visible.
void oracle_begin_tracking(Sim *sim, Hero *hero, int iteration_count);
// Call whenever the tracked hero's visible cells may have changed.
void oracle_record_visible_cells(Sim *sim);
// Allows unexplored cells of the tracked hero's level to become explored without being visible.
void oracle_allow_mapping(Sim *sim);
void oracle_end_tracking(Sim *sim);

// oracle_screen.c

void oracle_check_screen(SimClient *client);

// oracle_items.c

// Call for each message that the game sends to a hero.
void oracle_record_item_message(Sim *sim, const Message *message);
// Runs `handler` for an effect on a hero's items, and checks the change against its amount.
void oracle_run_item_effect(Sim *sim, EffectHandler *handler, const EffectApplication *application);
// Compares `loaded_game` with the totals expected as of the last commit.
void oracle_check_item_totals(Sim *sim, const Game *loaded_game);

// oracle_persistence.c

// Call when a save batch is first submitted.
void oracle_record_batch(Sim *sim);
// Call when that batch is committed.
void oracle_record_commit(Sim *sim);
// Compares the items in the database with the totals expected as of its last commit.
void oracle_audit_items(Sim *sim);

// oracle_continuity.c

// Sets each client's `expected_hero_id`, and `resumed_item_totals`. Call when a reload or restart
// has made its commit.
void oracle_record_heroes_in_play(Sim *sim);
// Call when `session` puts `hero` in play.
void oracle_check_entered_hero(Sim *sim, const Session *session, const Hero *hero);
// Returns whether every recorded hero is back in play. If `is_due`, it is a violation if not.
bool oracle_check_heroes_resumed(Sim *sim, bool is_due);
