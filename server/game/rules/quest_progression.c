#include "game/rules/quest_progression.h"

#include "game/perception/condition_test.h"
#include "game/perception/notify.h"
#include "game/perception/perception_update.h"
#include "game/rules/effect_executor.h"
#include "game/rules/hero_stats.h"
#include "game/rules/inventory_update.h"
#include "game/state/action_queue.h"
#include "game/state/dirty_tracking.h"
#include "game/state/item_query.h"
#include "game/state/quest_query.h"

static Message make_quest_message(MessageId message_id, const Quest *quest) {
    return (Message){message_id, .what = make_translated_name(quest->title)};
}

static bool has_completed_stage(const Hero *hero, const Quest *quest, int index) {
    VEC_EACH (stage, hero->record.completed_stages)
        if (stage->quest == quest && strcmp(stage->id, quest->stages.items[index].id) == 0)
            return true;
    return false;
}

void quest_add_completed_stage(Hero *hero, const Quest *quest, const char *stage_id) {
    VEC_PUSH(hero->record.completed_stages, (CompletedStage){quest, alloc_string(stage_id)});
}

void quest_clear_completed_stages(Hero *hero, const Quest *quest) {
    for (int i = hero->record.completed_stages.count - 1; i >= 0; i--) {
        if (hero->record.completed_stages.items[i].quest == quest) {
            free(hero->record.completed_stages.items[i].id);
            VEC_REMOVE(hero->record.completed_stages, i);
        }
    }
}

QuestProgress quest_resume_progress(const Hero *hero, const Quest *quest, const char *stage_id,
                                    int count) {
    int next_index = 0;
    for (int i = 0; i < quest->stages.count; i++) {
        if (strcmp(quest->stages.items[i].id, stage_id) == 0)
            return (QuestProgress){.stage_number = i + 1, .event_count = count};
        if (has_completed_stage(hero, quest, i))
            next_index = i + 1;
    }
    return (QuestProgress){.stage_number = next_index + 1,
                           .is_reward_due = next_index == quest->stages.count};
}

static void pay_reward(Game *game, Hero *hero, const Quest *quest) {
    quest_get_progress(game, hero, quest)->is_reward_due = false;
    quest_clear_completed_stages(hero, quest);
    notify_hero(game, hero, make_quest_message(NOTE_QUEST_DONE, quest));
    inventory_grant_stack(game, hero, item_make_gold_stack(game, quest->gold));
    inventory_grant_stack(game, hero, (ItemStack){quest->reward_item, 1});
    hero_gain_experience(game, hero, quest->experience);
}

static void advance_stage(Game *game, Hero *hero, const Quest *quest) {
    const QuestStage *stage = quest_get_current_stage(game, hero, quest);
    if (stage)
        quest_add_completed_stage(hero, quest, stage->id);
    QuestProgress *progress = quest_get_progress(game, hero, quest);
    // A world edit may have moved completed stages after the current one.
    int next_index = progress->stage_number;
    while (next_index < quest->stages.count && has_completed_stage(hero, quest, next_index))
        next_index++;
    *progress = (QuestProgress){.stage_number = next_index + 1};
    dirty_mark_hero(game, hero);
    action_queue_stop_auto_action(game, hero);
    perception_on_quests_changed(game, hero);

    const QuestStage *next_stage = quest_get_current_stage(game, hero, quest);
    if (next_stage)
        notify_hero(game, hero,
                    (Message){NOTE_QUEST_TASK, .what = make_translated_name(next_stage->task)});
    else
        pay_reward(game, hero, quest);
    if (stage)
        effect_run_list(game, effect_context_at(nullptr, &hero->creature), stage->effects);
}

static void complete_stage(Game *game, Hero *hero, const Quest *quest, const QuestStage *stage) {
    notify_hero(game, hero, (Message){.id = stage->completion_text});
    advance_stage(game, hero, quest);
}

static bool is_goal_met(const Game *game, const Hero *hero, const QuestStage *stage) {
    if (stage->goal == GOAL_CONDITION)
        return condition_test_hero(game, hero, stage->conditions);
    return (stage->goal == GOAL_FETCH && item_count_carried(hero, stage->item) >= stage->count) ||
           (stage->goal == GOAL_DESCEND && hero->record.depth >= stage->depth);
}

void quest_update(Game *game, Hero *hero) {
    VEC_EACH (quest, game->world->quests) {
        if (quest_get_progress(game, hero, quest)->is_reward_due)
            pay_reward(game, hero, quest);
        const QuestStage *stage = quest_get_current_stage(game, hero, quest);
        for (; stage && is_goal_met(game, hero, stage);
             stage = quest_get_current_stage(game, hero, quest))
            complete_stage(game, hero, quest, stage);
    }
}

void quest_update_group(Game *game, const Hero *hero) {
    HeroGroup group = party_get_reward_group(hero);
    for (int i = 0; i < group.count; i++)
        quest_update(game, group.heroes[i]);
}

void quest_start(Game *game, Hero *hero, const Quest *quest) {
    notify_hero(game, hero, make_quest_message(NOTE_QUEST_BEGUN, quest));
    inventory_grant_stack(game, hero, (ItemStack){quest->delivery_item, 1});
    advance_stage(game, hero, quest);
    quest_update(game, hero);
}

void quest_start_automatically(Game *game, Hero *hero, const Quest *quest) {
    if (!quest_is_available(game, hero, quest) ||
        !condition_test_hero(game, hero, quest->conditions))
        return;
    notify_hero(game, hero, (Message){.id = quest->offer});
    quest_start(game, hero, quest);
}

void quest_turn_in_stage(Game *game, Hero *hero, const Quest *quest) {
    const QuestStage *stage = quest_get_current_stage(game, hero, quest);
    if (stage->goal == GOAL_DELIVER)
        inventory_remove_stack(game, hero, (ItemStack){stage->item, stage->count});
    advance_stage(game, hero, quest);
    quest_update(game, hero);
}

static bool is_matching_event(const QuestStage *stage, const QuestStage *event) {
    if (stage->goal != event->goal)
        return false;
    if (stage->goal == GOAL_ENTER)
        return strcmp(stage->marker, event->marker) == 0;
    return stage->goal == GOAL_KILL ? stage->monster == event->monster
                                    : stage->depth == event->depth;
}

// `event` is expressed as the stage that it would satisfy.
static void count_event(Game *game, Hero *hero, const QuestStage *event) {
    VEC_EACH (quest, game->world->quests) {
        const QuestStage *stage = quest_get_current_stage(game, hero, quest);
        if (!stage || !is_matching_event(stage, event))
            continue;
        int count = ++quest_get_progress(game, hero, quest)->event_count;
        dirty_mark_hero(game, hero);
        if (count >= stage->count)
            complete_stage(game, hero, quest, stage);
        else if (stage->goal == GOAL_KILL)
            notify_hero(game, hero,
                        (Message){NOTE_QUEST_COUNT, .what = make_translated_name(quest->title),
                                  .n = count, .m = stage->count});
    }
    quest_update(game, hero);
}

void quest_count_kill(Game *game, Hero *hero, const MonsterDefinition *definition) {
    count_event(game, hero, &(QuestStage){GOAL_KILL, .monster = definition});
}

void quest_count_cell(Game *game, const Hero *hero) {
    const Level *level = hero->creature.level;
    const Spawn *spawn = level_find_spawn(level, hero->creature.position);
    const char *marker = spawn ? spawn->definition->marker : nullptr;
    bool has_blood = level_get_tile(level, hero->creature.position)->is_blood;
    HeroGroup group = party_get_reward_group(hero);
    for (int i = 0; i < group.count; i++) {
        if (has_blood)
            count_event(game, group.heroes[i],
                        &(QuestStage){GOAL_BLOOD, .depth = hero->record.depth});
        if (marker)
            count_event(game, group.heroes[i], &(QuestStage){GOAL_ENTER, .marker = marker});
    }
}
