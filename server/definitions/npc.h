// Non-player characters, from the [person.ID] and [topic.PERSON.ID] records.
#pragma once

#include "base/vec.h"
#include "definitions/effect.h"
#include "definitions/item.h"

typedef struct {
    MessageId question, reply;
    ConditionList conditions; // for offering it
    EffectList effects;       // on the hero that chooses it
} DialogueTopic;

typedef struct {
    const char *id;
    Appearance appearance;
    MessageId description, greeting;
    VEC(DialogueTopic) topics;
    VEC(const ItemDefinition *) shop_items; // an NPC who sells any items also buys items
    bool is_healer;
} Npc;
