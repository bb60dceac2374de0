// Records which tutorial hints a hero no longer needs. snapshot/tutorial_hint.h selects the next.
#pragma once

#include "game/state/dirty_tracking.h"

static inline bool hint_is_completed(const Hero *hero, TutorialHint hint) {
    return hero->record.completed_hint_mask >> hint & 1;
}

// Call when the hero does what `hint` advises. It is never shown again.
static inline void hint_mark_completed(Game *game, Hero *hero, TutorialHint hint) {
    if (hint_is_completed(hero, hint))
        return;
    hero->record.completed_hint_mask |= 1U << hint;
    dirty_mark_hero_record(game, hero);
}
