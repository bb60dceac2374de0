// A small world with fields, traps, statuses and wind-ups.
#pragma once

#include "pair_fixture.h"

// In `level_text`: `_` releases gas, `=` smoke and `(` fire; `)` applies 20 statuses; `^` is a
// hidden trap and `%` a found one; `O` winds up a blast, `G` has a proper name, and `H` has many
// abilities and a phase. Replaces `*state` with the fixture.
SessionFixture *hazard_fixture_set_up(void **state, const char *level_text);
// `*state` is the terminal of the player, whose name is Ann.
MockClient *hazard_fixture_sign_up(void **state, const char *level_text);
