// Quests, from the [quest.ID] and [stage.QUEST.ID] records.
#pragma once

#include "definitions/monster.h"
#include "definitions/npc.h"

// The order matches the words of the key `goal` in content/schema.c. The comments name the fields
// of QuestStage that each goal uses.
typedef enum {
    GOAL_ENTER,     // step on `marker`
    GOAL_BLOOD,     // step on `count` blood tiles at `depth`
    GOAL_DESCEND,   // reach `depth`
    GOAL_KILL,      // kill `count` of `monster`
    GOAL_FETCH,     // hold `count` of `item`
    GOAL_DELIVER,   // bring `count` of `item` to `npc`
    GOAL_TALK,      // talk to `npc`
    GOAL_CONDITION, // meet `conditions`
} QuestGoal;

typedef struct {
    QuestGoal goal;
    const char *id;
    int count, depth; // `count` is at least 1
    const char *marker;
    const MonsterDefinition *monster;
    const ItemDefinition *item;
    const Npc *npc;
    MessageId task;            // shown in the journal
    MessageId completion_text; // sent to the hero, or spoken by `npc`
    ConditionList conditions;
    EffectList effects; // on the hero, when the stage is complete
} QuestStage;

typedef struct Quest {
    const char *id;
    MessageId title;
    const Npc *giver;                 // null if entering a level starts the quest
    const struct Quest *prerequisite; // must be complete before this quest is offered; may be null
    MessageId offer;                  // spoken by the giver, or sent when a level starts the quest
    const ItemDefinition *delivery_item; // given to the hero on accepting; may be null
    ConditionList conditions;            // for offering it
    VEC(QuestStage) stages;
    int experience, gold;
    const ItemDefinition *reward_item;
} Quest;
