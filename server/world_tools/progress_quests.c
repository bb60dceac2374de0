#include "world_tools/progress_quests.h"

#include "world_tools/progress_effects.h"
#include "world_tools/progress_grid.h"

static const Origin any_level = {.cell = {-1, -1}};

static bool is_marker_reached(const Progress *progress, const char *name) {
    VEC_EACH (grid, progress->grids) {
        MarkerSpan markers = level_template_find_markers(grid->template, name);
        VEC_EACH (marker, markers)
            if (progress_grid_is_reached((Origin){grid, .cell = marker->position}))
                return true;
    }
    return false;
}

static bool can_complete(const Progress *progress, const QuestStage *stage) {
    bool has_item = progress_get_item_fact(progress, FACT_ITEM_POSSIBLE, stage->item);
    bool has_met_npc = progress_get_fact(progress, FACT_MET, stage->npc);
    switch (stage->goal) {
    case GOAL_ENTER:
        return is_marker_reached(progress, stage->marker);
    case GOAL_KILL:
        return progress_get_fact(progress, FACT_MET, stage->monster);
    case GOAL_FETCH:
        return has_item;
    case GOAL_DELIVER:
        return has_item && has_met_npc;
    case GOAL_TALK:
        return has_met_npc;
    case GOAL_CONDITION:
        return progress_test_conditions(progress, any_level, stage->conditions);
    case GOAL_BLOOD:
    case GOAL_DESCEND:
        VEC_EACH (level, progress->levels)
            if (level->is_reached && level_key_get_depth(level->keys.high) >= stage->depth)
                return true;
    }
    return false;
}

static bool can_begin(const Progress *progress, const Quest *quest) {
    const Quest *prerequisite = quest->prerequisite;
    return (progress_get_fact(progress, FACT_QUEST_OFFERED, quest) ||
            progress_get_fact(progress, FACT_MET, quest->giver)) &&
           (!prerequisite || progress_get_fact(progress, FACT_QUEST_STAGE, prerequisite) >
                                 prerequisite->stages.count) &&
           progress_test_conditions(progress, any_level, quest->conditions);
}

void progress_advance_quest(Progress *progress, const Quest *quest) {
    if (!can_begin(progress, quest))
        return;
    progress_gain_items(progress, (const void *)&quest->delivery_item, any_level,
                        quest->delivery_item, 1);
    int completed_count = 0;
    while (completed_count < quest->stages.count &&
           can_complete(progress, &quest->stages.items[completed_count]))
        progress_run_effects(progress, any_level, quest->stages.items[completed_count++].effects);
    progress_raise_fact(progress, FACT_QUEST_STAGE, quest, 1 + completed_count);
    if (completed_count < quest->stages.count)
        return;
    progress_gain_items(progress, (const void *)&quest->reward_item, any_level, quest->reward_item,
                        1);
    if (quest->gold)
        progress_gain_items(progress, &quest->gold, any_level,
                            &progress->world->definitions.items.items[ITEM_GOLD], quest->gold);
}
