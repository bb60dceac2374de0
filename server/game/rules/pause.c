#include "game/rules/pause.h"

#include "game/perception/perception_update.h"
#include "game/rules/aggro.h"
#include "game/state/dirty_tracking.h"

static void mark_presence_changed(Game *game, Hero *hero) {
    perception_mark_observers(game, &hero->creature);
    dirty_mark_party_views(game, hero);
}

void pause_begin(Game *game, Hero *hero) {
    if (hero->turn.is_paused)
        return;
    hero->turn.is_paused = true;
    hero->turn.round_deadline_ms = 0;
    aggro_suspend_pursuers(game, hero);
    mark_presence_changed(game, hero);
}

void pause_set_away(Game *game, Hero *hero) {
    hero->turn.is_away = true;
    pause_begin(game, hero);
    mark_presence_changed(game, hero);
}

void pause_record_input(Game *game, Hero *hero) {
    hero->turn.last_input_time_ms = game->now_ms;
    if (!hero->turn.is_paused)
        return;
    hero->turn.is_paused = hero->turn.is_away = false;
    aggro_resume_pursuers(game, hero);
    mark_presence_changed(game, hero);
}
