#include "ui/operand_names.h"

#include "definitions/catalog.h"
#include "definitions/quest.h"

// A base stands for the item in any state, so its name shows none.
static DisplayName get_item_name(const ItemDefinition *item) {
    return item->base ? item_make_name(item) : (DisplayName){.id = item->appearance.name};
}

DisplayName operand_get_effect_name(const Effect *effect) {
    Operand operand = effect->operand;
    switch (operand.definition ? effect->type : EFFECT_TYPE_COUNT) {
    case EFFECT_DAMAGE:
        return (DisplayName){.id = operand.damage_type->name};
    case EFFECT_APPLY:
    case EFFECT_CURE:
        return (DisplayName){.id = operand.status->name};
    case EFFECT_STEAL:
    case EFFECT_GIVE:
    case EFFECT_TAKE:
    case EFFECT_DROP:
    case EFFECT_RECHARGE:
    case EFFECT_REFUEL:
    case EFFECT_ENCHANT:
        return get_item_name(operand.item);
    case EFFECT_SUMMON:
        return (DisplayName){.id = operand.monster->appearance.name};
    case EFFECT_TILE:
        return (DisplayName){.id = operand.tile->appearance.name};
    case EFFECT_FIELD:
        return (DisplayName){.id = operand.field->appearance.name};
    default:
        return (DisplayName){.id = LABEL_ANYTHING};
    }
}

DisplayName operand_get_condition_name(const Condition *condition) {
    Operand operand = condition->operand;
    switch (operand.definition ? condition->type : CONDITION_TYPE_COUNT) {
    case CONDITION_HAS:
    case CONDITION_WEARS:
        return get_item_name(operand.item);
    case CONDITION_STATUS:
        return (DisplayName){.id = operand.status->name};
    case CONDITION_HERO:
        return (DisplayName){.id = operand.class->name};
    case CONDITION_MONSTER:
    case CONDITION_PRESENT:
        return (DisplayName){.id = operand.monster->appearance.name};
    case CONDITION_QUEST_ACTIVE:
    case CONDITION_QUEST_DONE:
        return (DisplayName){.id = operand.quest->title};
    case CONDITION_TILE:
        return (DisplayName){.id = operand.tile->appearance.name};
    case CONDITION_FIELD:
        return (DisplayName){.id = operand.field->appearance.name};
    default:
        return (DisplayName){.id = condition->type == CONDITION_HERO ? LABEL_ANY_HERO
                                                                     : LABEL_ANY_MONSTER};
    }
}
