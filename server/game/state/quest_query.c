#include "game/state/quest_query.h"

#include "base/int_math.h"
#include "game/state/item_query.h"

const QuestStage *quest_get_current_stage(const Game *game, const Hero *hero, const Quest *quest) {
    int stage = quest_get_progress(game, hero, quest)->stage_number;
    return stage > 0 && stage <= quest->stages.count ? &quest->stages.items[stage - 1] : nullptr;
}

bool quest_is_complete(const Game *game, const Hero *hero, const Quest *quest) {
    return quest_get_progress(game, hero, quest)->stage_number > quest->stages.count;
}

bool quest_is_available(const Game *game, const Hero *hero, const Quest *quest) {
    return quest_get_progress(game, hero, quest)->stage_number == 0 &&
           (!quest->prerequisite || quest_is_complete(game, hero, quest->prerequisite));
}

static bool is_item_stage(const QuestStage *stage) {
    return stage->goal == GOAL_FETCH || stage->goal == GOAL_DELIVER;
}

int quest_get_stage_progress(const Game *game, const Hero *hero, const Quest *quest) {
    const QuestStage *stage = quest_get_current_stage(game, hero, quest);
    if (stage && is_item_stage(stage))
        return min_int(item_count_carried(hero, stage->item), stage->count);
    return quest_get_progress(game, hero, quest)->event_count;
}

// Returns the largest count of `item` that any remaining stage requires.
static int get_required_item_count(const Game *game, const Hero *hero, const ItemDefinition *item) {
    int required_count = 0;
    VEC_EACH (quest, game->world->quests) {
        const QuestStage *stage = quest_get_current_stage(game, hero, quest);
        // A quest that has not started counts too, so that an item found early can be picked up.
        if (quest_get_progress(game, hero, quest)->stage_number == 0)
            stage = quest->stages.items;
        for (; stage && stage < quest->stages.items + quest->stages.count; stage++)
            if (stage->item == item_get_base(item))
                required_count = max_int(required_count, stage->count);
    }
    return required_count;
}

bool quest_requires_item(const Game *game, const Hero *hero, const ItemDefinition *item) {
    return get_required_item_count(game, hero, item) > 0;
}

bool quest_needs_more_of_item(const Game *game, const Hero *hero, const ItemDefinition *item) {
    return get_required_item_count(game, hero, item) >
           item_count_carried(hero, item_get_base(item));
}

bool quest_is_item_obsolete(const Game *game, const Hero *hero, const ItemDefinition *item) {
    VEC_EACH (quest, game->world->quests)
        VEC_EACH (stage, quest->stages)
            if (stage->item == item_get_base(item))
                return !quest_needs_more_of_item(game, hero, item);
    return false;
}

bool quest_needs_monster(const Game *game, const Hero *hero, const MonsterDefinition *definition) {
    VEC_EACH (drop, definition->drops)
        if (drop->item->is_quest_item && quest_needs_more_of_item(game, hero, drop->item))
            return true;
    VEC_EACH (quest, game->world->quests) {
        const QuestStage *stage = quest_get_current_stage(game, hero, quest);
        if (stage && stage->monster == definition)
            return true;
    }
    return false;
}

const Quest *quest_find_turn_in(const Game *game, const Hero *hero, const Npc *npc) {
    VEC_EACH (quest, game->world->quests) {
        const QuestStage *stage = quest_get_current_stage(game, hero, quest);
        if (stage && stage->npc == npc &&
            (stage->goal == GOAL_TALK || (stage->goal == GOAL_DELIVER &&
                                          item_count_carried(hero, stage->item) >= stage->count)))
            return quest;
    }
    return nullptr;
}
