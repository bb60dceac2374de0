// Dialogue with NPCs: topics, quests, trade and healing. None of it costs a turn.
#pragma once

#include "game/state/game_state.h"

// NPCs never move, so an NPC's id is derived from its cell.
CreatureId dialogue_get_npc_id(const Level *level, Point cell);
// Returns whether `id` identifies an NPC that the hero sees. If so, `*cell` is its position.
[[nodiscard]] bool dialogue_find_npc(const Hero *hero, CreatureId id, Point *cell);
// Whether `npc` offers the hero a quest, or can complete a stage of one.
bool dialogue_has_quest_option(const Game *game, const Hero *hero, const Npc *npc);

void dialogue_begin(Game *game, Hero *hero, const Npc *npc);
// Handles COMMAND_CHOOSE.
void dialogue_select_option(Game *game, Hero *hero, const Command *command);
// Replaces the contents of `dialogue` with the hero's current page.
void dialogue_build_view(const Game *game, const Hero *hero, DialogueView *dialogue);
