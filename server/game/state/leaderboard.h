// The heroes with the most experience. Experience never decreases, so the list is updated
// incrementally.
#pragma once

#include "game/state/game_state.h"

LeaderboardEntry leaderboard_make_entry(const Hero *hero);
// Replaces any entry of the same hero. Discards `entry` if it ranks below a full leaderboard.
void leaderboard_update(Game *game, LeaderboardEntry entry);
