#include "world_tools/reachability_check.h"

#include "content/world_loader.h"
#include "world_tools/progression_check.h"
#include "world_tools/subject_check.h"
#include "world_tools/usage_check.h"

static bool is_quest_offered(const World *world, const Quest *quest) {
    return usage_is_placed(world, quest) || (quest->giver && usage_is_placed(world, quest->giver));
}

static bool can_quest_begin(const World *world, const Quest *quest) {
    return is_quest_offered(world, quest) &&
           (!quest->prerequisite || can_quest_begin(world, quest->prerequisite));
}

static bool is_item_obtainable(const World *world, const ItemDefinition *item) {
    bool is_obtainable = usage_is_placed(world, item);
    VEC_EACH (monster, world->monsters) {
        bool is_dropped = item->index == ITEM_GOLD && monster->gold.high;
        VEC_EACH (drop, monster->drops)
            is_dropped |= item_has_same_base(drop->item, item);
        is_obtainable |= is_dropped && usage_is_placed(world, monster);
    }
    VEC_EACH (npc, world->npcs)
        VEC_EACH (shop_item, npc->shop_items)
            is_obtainable |= item_has_same_base(*shop_item, item) && usage_is_placed(world, npc);
    VEC_EACH (quest, world->quests)
        is_obtainable |= (item_has_same_base(quest->delivery_item, item) ||
                          item_has_same_base(quest->reward_item, item)) &&
                         can_quest_begin(world, quest);
    VEC_EACH (class, world->definitions.classes)
        VEC_EACH (stack, class->starting_items)
            is_obtainable |= item_has_same_base(stack->item, item);
    return is_obtainable;
}

static bool has_level_for_stage(const World *world, const QuestStage *stage) {
    // Any deeper level satisfies GOAL_DESCEND.
    int max_depth = stage->goal == GOAL_DESCEND ? LEVEL_MAX_DEPTH : stage->depth;
    VEC_EACH (level_template, world->levels)
        if (level_template->depth >= stage->depth && level_template->depth <= max_depth)
            return true;
    VEC_EACH (region, world->regions)
        if (region->depths.high >= stage->depth && region->depths.low <= max_depth)
            return true;
    return false;
}

static bool has_blood_tile(const World *world) {
    for (int code = 0; code < TILE_CODE_COUNT; code++)
        if (world->definitions.tiles[code].is_blood && world->definitions.tiles[code].is_walkable)
            return true;
    return false;
}

static void check_stage(const World *world, ProblemReport *report, const QuestStage *stage) {
    SourceFileLocation location = source_location_find_message(world, stage->task);
    if (stage->npc && !usage_is_placed(world, stage->npc))
        problem_report_add(report, location, "no level has the person \"%s\"", stage->npc->id);
    if (stage->marker && !world_loader_find_marker(world, stage->marker))
        problem_report_add(report, location, "no level has the marker \"%s\"", stage->marker);
    if (stage->goal == GOAL_BLOOD && !has_blood_tile(world))
        problem_report_add(report, location, "no walkable tile has blood = yes");
    if (stage->monster && !usage_is_placed(world, stage->monster))
        problem_report_add(report, location, "no level has the monster \"%s\"", stage->monster->id);
    if (stage->item && !is_item_obtainable(world, stage->item))
        problem_report_add(report, location,
                           "no level, monster, shop, quest or class provides the item \"%s\"",
                           stage->item->id);
    if ((stage->goal == GOAL_DESCEND || stage->goal == GOAL_BLOOD) &&
        !has_level_for_stage(world, stage))
        problem_report_add(report, location, "there is no level at depth %d", stage->depth);
}

static void check_quest(const World *world, ProblemReport *report, const Quest *quest) {
    if (can_quest_begin(world, quest)) {
        VEC_EACH (stage, quest->stages)
            check_stage(world, report, stage);
    } else if (!world_loader_uses_builtin_records(world)) {
        const char *reason = "no level starts it, and it has no giver";
        if (is_quest_offered(world, quest))
            reason = "the quest in its \"after\" key can never begin";
        else if (quest->giver)
            reason = "no level has its giver";
        problem_report_add(report, source_location_find_message(world, quest->title),
                           "the quest \"%s\" can never begin: %s", quest->id, reason);
    }
}

int reachability_check_world(const World *world, Buffer *problems) {
    ProblemReport report = {problems, world_loader_list_problems(world, problems)};
    usage_check_world(world, &report);
    subject_check_world(world, &report);
    progression_check_world(world, &report);
    VEC_EACH (quest, world->quests)
        check_quest(world, &report, quest);
    return report.count;
}
