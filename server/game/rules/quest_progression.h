// Advances a hero's quests in response to events. state/quest_query.h has the queries.
#pragma once

#include "game/state/game_state.h"

void quest_start(Game *game, Hero *hero, const Quest *quest);
// If `quest` is available, sends its offer text and starts it.
void quest_start_automatically(Game *game, Hero *hero, const Quest *quest);
// Completes the current stage of `quest`, which quest_find_turn_in() returned.
void quest_turn_in_stage(Game *game, Hero *hero, const Quest *quest);
void quest_count_kill(Game *game, Hero *hero, const MonsterDefinition *definition);
// Counts the marker or blood in the hero's cell, for each hero of its reward group.
void quest_count_cell(Game *game, const Hero *hero);
// Completes the stages whose conditions hold. Call after the hero's inventory or depth changes.
void quest_update(Game *game, Hero *hero);
// The same, for each hero of its reward group.
void quest_update_group(Game *game, const Hero *hero);

// The rest is for loading a hero. The quest may have been edited since the hero was saved.
void quest_add_completed_stage(Hero *hero, const Quest *quest, const char *stage_id);
void quest_clear_completed_stages(Hero *hero, const Quest *quest);
// Returns the progress of a hero that had `count` in stage `stage_id`. If `quest` lacks that stage,
// the hero resumes after the last completed one. If none follows, quest_update() pays the reward.
[[nodiscard]] QuestProgress quest_resume_progress(const Hero *hero, const Quest *quest,
                                                  const char *stage_id, int count);
