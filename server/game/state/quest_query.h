// Read-only queries of a hero's quest progress. rules/quest.h advances it.
#pragma once

#include "game/state/game_state.h"

static inline QuestProgress *quest_get_progress(const Game *game, const Hero *hero,
                                                const Quest *quest) {
    return &hero->record.quests[quest - game->world->quests.items];
}

// Returns null unless `quest` is in progress.
const QuestStage *quest_get_current_stage(const Game *game, const Hero *hero, const Quest *quest);
bool quest_is_complete(const Game *game, const Hero *hero, const Quest *quest);
// Whether `quest` is not started, and its prerequisite, if any, is complete.
bool quest_is_available(const Game *game, const Hero *hero, const Quest *quest);
// Returns the number of items or events that count towards the current stage.
int quest_get_stage_progress(const Game *game, const Hero *hero, const Quest *quest);

// Whether a remaining stage of any quest, started or not, requires `item`.
bool quest_requires_item(const Game *game, const Hero *hero, const ItemDefinition *item);
// Whether such a stage requires more of `item` than the hero has.
bool quest_needs_more_of_item(const Game *game, const Hero *hero, const ItemDefinition *item);
// Whether some quest uses `item`, and the hero needs no more of it.
bool quest_is_item_obsolete(const Game *game, const Hero *hero, const ItemDefinition *item);
// Whether killing such a monster counts towards a current stage, or can drop a needed item.
bool quest_needs_monster(const Game *game, const Hero *hero, const MonsterDefinition *definition);
// Returns a quest whose current stage the hero can complete by talking to `npc`, or null.
const Quest *quest_find_turn_in(const Game *game, const Hero *hero, const Npc *npc);
