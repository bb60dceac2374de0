// The bot's actions outside combat: learning skills, equipping items, resting, accepting quests and
// trading.
#include "base/count_of.h"
#include "bot.h"
#include "bot_abilities.h"

static constexpr int TARGET_POTION_COUNT = 6;

// Returns the value of `item` to this hero when equipped, in arbitrary units, or 0 for null.
static int score_equipment(const View *view, const ItemDefinition *item) {
    if (!item)
        return 0;
    const int *bonuses = item->stat_bonuses;
    int spell_weight = view->class->stat_growth_tenths[STAT_SPELL_DAMAGE] ? 12 : 0;
    bool is_melee_class = view->class->stat_growth_tenths[STAT_MELEE_DAMAGE] > 0;
    int weapon_weight = (item->slot == SLOT_WEAPON) == is_melee_class ? 5 : 1;
    return 1 + weapon_weight * bot_get_double_damage(&item->ability) + 12 * bonuses[STAT_ARMOUR] +
           2 * bonuses[STAT_HEALTH] + bonuses[STAT_EVASION] + bonuses[STAT_ACCURACY] +
           spell_weight * bonuses[STAT_SPELL_DAMAGE] + 4 * bonuses[STAT_LIGHT];
}

static int score_upgrade(const View *view, const ItemDefinition *item) {
    return item->slot
               ? score_equipment(view, item) - score_equipment(view, view->equipped[item->slot])
               : 0;
}

static int count_potions(const View *view) {
    int count = 0;
    for (int i = 0; i < view->inventory_count; i++)
        count += bot_is_healing_ability(&view->inventory[i].item->ability)
                     ? view->inventory[i].count
                     : 0;
    return count;
}

static bool is_utility_ability(const Ability *ability) {
    return effect_find(ability->effects, EFFECT_MAP) ||
           effect_find(ability->effects, EFFECT_BLINK) ||
           effect_find(ability->effects, EFFECT_RECALL) || bot_applies_status(ability, "heat");
}

static bool cures_only_poison(const Ability *ability) {
    int cure_count = 0;
    for (int i = 0; i < ability->effects.count; i++)
        cure_count += ability->effects.items[i].type == EFFECT_CURE;
    const StatusDefinition *status =
        cure_count == 1 ? effect_find(ability->effects, EFFECT_CURE)->operand.status : nullptr;
    return status && strcmp(status->id, "poison") == 0;
}

static bool is_unneeded_item(const View *view, const ItemDefinition *item) {
    return !item->is_quest_item &&
           (item->slot ? score_upgrade(view, item) <= 0 : is_utility_ability(&item->ability));
}

bool bot_try_maintenance(BalanceBot *bot) {
    const View *view = bot->view;
    for (int i = 0; i < view->skill_count; i++)
        if (view->skills[i].is_learnable)
            return bot_try_command(bot, (Command){COMMAND_LEARN_SKILL, .index = i});
    for (int i = 0; i < view->inventory_count; i++) {
        const ItemDefinition *item = view->inventory[i].item;
        bool cures_poison = bot_has_status(view, "poison") && cures_only_poison(&item->ability);
        if (score_upgrade(view, item) > 0 || cures_poison)
            return bot_try_command(bot, (Command){COMMAND_USE_ITEM, .item = item});
        if (view->inventory_count > INVENTORY_MAX_STACKS - 3 && is_unneeded_item(view, item))
            return bot_try_command(bot, (Command){COMMAND_DROP, .item = item});
    }
    if (view->health * 10 < view->stats[STAT_HEALTH] * 9 ||
        view->mana * 10 < view->stats[STAT_MANA] * 7)
        return bot_try_command(bot, (Command){.type = COMMAND_REST});
    return false;
}

static int find_choice(const View *view, MessageId message_id) {
    for (int i = 0; i < view->dialogue.choices.count; i++)
        if (view->dialogue.choices.items[i].text.id == message_id)
            return i;
    return -1;
}

static bool try_choice(BalanceBot *bot, int index) {
    return index >= 0 && bot_try_command(bot, (Command){COMMAND_CHOOSE, .index = index});
}

static int find_best_trade(const View *view, bool is_selling) {
    int best_index = -1;
    int best_score = 0;
    for (int i = 0; i < view->dialogue.choices.count - 1; i++) {
        const DialogueChoice *choice = &view->dialogue.choices.items[i];
        int score = score_upgrade(view, choice->item) - 8;
        if (bot_is_healing_ability(&choice->item->ability) &&
            count_potions(view) < TARGET_POTION_COUNT)
            score = 1;
        if (is_selling)
            score = is_unneeded_item(view, choice->item);
        else if (choice->text.n > view->gold || view->inventory_count == INVENTORY_MAX_STACKS)
            continue;
        if (score > best_score) {
            best_index = i;
            best_score = score;
        }
    }
    return best_index;
}

static void trade_items(BalanceBot *bot, MessageId menu_id) {
    if (!try_choice(bot, find_choice(bot->view, menu_id)))
        return;
    bool is_selling = menu_id == NOTE_CHOICE_SELL;
    for (int trade_index = find_best_trade(bot->view, is_selling); trade_index >= 0;
         trade_index = find_best_trade(bot->view, is_selling)) {
        // The item must be equipped before other equipment can be compared with it.
        bool is_equipment =
            !is_selling && bot->view->dialogue.choices.items[trade_index].item->slot;
        try_choice(bot, trade_index);
        if (is_equipment)
            break;
    }
    try_choice(bot, find_choice(bot->view, NOTE_CHOICE_BACK));
}

bool bot_try_dialogue(BalanceBot *bot) {
    if (bot->view->dialogue.speaker == MESSAGE_ID_NONE)
        return false;
    static const MessageId quest_choices[] = {NOTE_CHOICE_ACCEPT, NOTE_CHOICE_REPORT,
                                              NOTE_CHOICE_QUEST};
    for (int i = 0; i < COUNT_OF(quest_choices); i++)
        if (try_choice(bot, find_choice(bot->view, quest_choices[i])))
            return true;
    try_choice(bot, find_choice(bot->view, NOTE_CHOICE_HEAL));
    trade_items(bot, NOTE_CHOICE_SELL);
    trade_items(bot, NOTE_CHOICE_BUY);
    return bot_try_command(bot, (Command){COMMAND_CHOOSE, .index = -1});
}
