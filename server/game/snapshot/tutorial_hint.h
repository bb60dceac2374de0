// Selects the tutorial hint that a hero's screen shows.
#pragma once

#include "game/state/game_state.h"

// `view` is the hero's, complete except for the hint. The choice depends on no hidden state.
TutorialHint tutorial_hint_select(const Hero *hero, const View *view);
