#include "game/actions/dialogue.h"

#include "definitions/random.h"
#include "game/perception/condition_test.h"
#include "game/perception/notify.h"
#include "game/perception/perception_query.h"
#include "game/rules/combat.h"
#include "game/rules/effect_executor.h"
#include "game/rules/inventory_update.h"
#include "game/rules/item_generation.h"
#include "game/rules/quest_progression.h"
#include "game/rules/status_effects.h"
#include "game/state/action_queue.h"
#include "game/state/dirty_tracking.h"
#include "game/state/hint_progress.h"
#include "game/state/item_query.h"
#include "game/state/item_registry.h"
#include "game/state/quest_query.h"

#define NPC_ID_BIT ((CreatureId)1 << 63)
static constexpr int RESALE_DIVISOR = 3;

// A choice that the player sees, with its handler.
typedef struct DialogueOption {
    DialogueChoice choice;
    void (*on_selected)(Game *game, Hero *hero, const struct DialogueOption *option);
    DialoguePage next_page;
    MessageId reply;
    const Quest *quest;
    EffectList effects; // of a topic
} DialogueOption;

typedef VEC(DialogueOption) DialogueOptionList;

CreatureId dialogue_get_npc_id(const Level *level, Point cell) {
    return NPC_ID_BIT | (CreatureId)level_get_cell_index(level, cell);
}

bool dialogue_find_npc(const Hero *hero, CreatureId id, Point *cell) {
    const Level *level = hero->creature.level;
    int index = (int)(id & INT32_MAX);
    *cell = (Point){index % level->level_template->width, index / level->level_template->width};
    return (id & NPC_ID_BIT) && perception_sense_cell(hero, *cell) && level_find_npc(level, *cell);
}

static bool is_quest_offered(const Game *game, const Hero *hero, const Quest *quest,
                             const Npc *npc) {
    return quest->giver == npc && quest_is_available(game, hero, quest) &&
           condition_test_hero(game, hero, quest->conditions);
}

bool dialogue_has_quest_option(const Game *game, const Hero *hero, const Npc *npc) {
    VEC_EACH (quest, game->world->quests)
        if (is_quest_offered(game, hero, quest, npc))
            return true;
    return quest_find_turn_in(game, hero, npc);
}

static void end_dialogue(Game *, Hero *hero, const DialogueOption *) {
    hero->turn.dialogue = (DialogueState){};
}

static void show_next_page(Game *, Hero *hero, const DialogueOption *option) {
    hero->turn.dialogue = (DialogueState){
        hero->turn.dialogue.npc, option->next_page, {.id = option->reply}, option->quest};
}

static void discuss_topic(Game *game, Hero *hero, const DialogueOption *option) {
    show_next_page(game, hero, option);
    effect_run_list(game, effect_context_at(nullptr, &hero->creature), option->effects);
    quest_update(game, hero);
}

static void turn_in_quest(Game *game, Hero *hero, const DialogueOption *option) {
    show_next_page(game, hero, option);
    quest_turn_in_stage(game, hero, option->quest);
}

static void accept_quest(Game *game, Hero *hero, const DialogueOption *option) {
    const Quest *quest = option->quest;
    if (quest->delivery_item &&
        !inventory_check_capacity(
            game, hero, (ItemStack){item_registry_resolve(game, quest->delivery_item), 1}))
        return;
    end_dialogue(game, hero, option);
    quest_start(game, hero, quest);
}

static void heal_hero(Game *game, Hero *hero, const DialogueOption *option) {
    show_next_page(game, hero, option);
    combat_heal_creature(game, &hero->creature, hero->creature.stats[STAT_HEALTH]);
    status_remove_harmful(game, &hero->creature);
    hero->record.mana = hero->creature.stats[STAT_MANA];
    dirty_mark_hero(game, hero);
}

static void exchange_stacks(Game *game, Hero *hero, ItemStack paid, ItemStack received,
                            Message receipt) {
    if (item_count_carried(hero, paid.item) < paid.count) {
        hero->turn.dialogue.speech = (Message){.id = NOTE_TOO_DEAR};
    } else if (!item_fits_inventory(hero, received)) {
        hero->turn.dialogue.speech = make_item_message(NOTE_PACK_FULL, received.item, 0);
    } else {
        inventory_remove_stack(game, hero, paid);
        inventory_add_stack(game, hero, received);
        hero->turn.dialogue.speech = (Message){.id = NOTE_ANYTHING_ELSE};
        notify_hero(game, hero, receipt);
        quest_update(game, hero);
    }
}

static void buy_item(Game *game, Hero *hero, const DialogueOption *option) {
    const ItemDefinition *item = option->choice.item;
    exchange_stacks(game, hero, item_make_gold_stack(game, item->price), (ItemStack){item, 1},
                    make_item_message(NOTE_BOUGHT, item, item->price));
}

static void sell_item(Game *game, Hero *hero, const DialogueOption *option) {
    const ItemDefinition *item = option->choice.item;
    int price = item->price / RESALE_DIVISOR;
    exchange_stacks(game, hero, (ItemStack){item, 1}, item_make_gold_stack(game, price),
                    make_item_message(NOTE_SOLD, item, price));
}

static DialogueChoice make_choice(MessageId message_id) {
    return (DialogueChoice){.text = {.id = message_id}};
}

static DialogueChoice make_quest_choice(MessageId message_id, const Quest *quest) {
    return (DialogueChoice){.text = {message_id, .what = make_translated_name(quest->title)}};
}

static DialogueOption make_turn_in_option(const Game *game, const Hero *hero, const Quest *quest) {
    MessageId reply = quest_get_current_stage(game, hero, quest)->completion_text;
    return (DialogueOption){make_quest_choice(NOTE_CHOICE_REPORT, quest), turn_in_quest,
                            DIALOGUE_PAGE_GREETING,
                            reply ? reply : hero->turn.dialogue.npc->greeting, .quest = quest};
}

static void add_greeting_options(const Game *game, const Hero *hero, DialogueOptionList *options) {
    const Npc *npc = hero->turn.dialogue.npc;
    const Quest *turn_in = quest_find_turn_in(game, hero, npc);
    if (turn_in)
        VEC_PUSH(*options, make_turn_in_option(game, hero, turn_in));
    VEC_EACH (quest, game->world->quests)
        if (is_quest_offered(game, hero, quest, npc))
            VEC_PUSH(*options,
                     (DialogueOption){make_quest_choice(NOTE_CHOICE_QUEST, quest), show_next_page,
                                      DIALOGUE_PAGE_QUEST_OFFER, quest->offer, .quest = quest});
    if (npc->is_healer)
        VEC_PUSH(*options,
                 (DialogueOption){make_choice(NOTE_CHOICE_HEAL), heal_hero, .reply = NOTE_MENDED});
    if (npc->shop_items.count) {
        VEC_PUSH(*options, (DialogueOption){make_choice(NOTE_CHOICE_BUY), show_next_page,
                                            DIALOGUE_PAGE_BUY, .reply = NOTE_WARES});
        VEC_PUSH(*options, (DialogueOption){make_choice(NOTE_CHOICE_SELL), show_next_page,
                                            DIALOGUE_PAGE_SELL, .reply = NOTE_BUYING});
    }
    VEC_EACH (topic, npc->topics)
        if (condition_test_hero(game, hero, topic->conditions))
            VEC_PUSH(*options, (DialogueOption){make_choice(topic->question), discuss_topic,
                                                .reply = topic->reply, .effects = topic->effects});
    VEC_PUSH(*options,
             (DialogueOption){make_choice(NOTE_CHOICE_GOODBYE), .on_selected = end_dialogue});
}

// The caller frees the result.
static DialogueOptionList build_options(const Game *game, const Hero *hero) {
    const DialogueState *dialogue = &hero->turn.dialogue;
    DialogueOptionList options = {};
    DialogueOption back_option = {make_choice(NOTE_CHOICE_BACK), show_next_page,
                                  .reply = dialogue->npc->greeting};
    switch (dialogue->page) {
    case DIALOGUE_PAGE_GREETING:
        add_greeting_options(game, hero, &options);
        return options;
    case DIALOGUE_PAGE_QUEST_OFFER:
        VEC_PUSH(options, (DialogueOption){make_choice(NOTE_CHOICE_ACCEPT), accept_quest,
                                           .quest = dialogue->quest});
        back_option.choice = make_choice(NOTE_CHOICE_NOT_NOW);
        break;
    case DIALOGUE_PAGE_BUY:
        VEC_EACH (item_for_sale, hero->turn.shop_stock)
            VEC_PUSH(options, (DialogueOption){{make_item_message(NOTE_CHOICE_PRICE, *item_for_sale,
                                                                  (*item_for_sale)->price),
                                                *item_for_sale},
                                               .on_selected = buy_item});
        break;
    case DIALOGUE_PAGE_SELL:
        for (int i = 0; i < hero->record.inventory_count; i++) {
            const ItemDefinition *item = hero->record.inventory[i].item;
            int price = item->price / RESALE_DIVISOR;
            if (price && !item->is_quest_item)
                VEC_PUSH(options,
                         (DialogueOption){{make_item_message(NOTE_CHOICE_PRICE, item, price), item},
                                          .on_selected = sell_item});
        }
        break;
    }
    VEC_PUSH(options, back_option);
    return options;
}

// The stock changes only when the hero reaches a new depth, so talking again does not roll again.
static void roll_shop_stock(Game *game, Hero *hero, const Npc *npc) {
    int depth = hero->record.max_depth;
    uint64_t seed =
        random_mix_text(random_mix_text(game->settings.seed, npc->id), hero->folded_name);
    Rng rng = {rng_mix(seed, (uint64_t)depth)};
    hero->turn.shop_stock.count = 0;
    VEC_EACH (item, npc->shop_items)
        VEC_PUSH(hero->turn.shop_stock, item_roll_variant(game, *item, depth, &rng));
}

void dialogue_begin(Game *game, Hero *hero, const Npc *npc) {
    roll_shop_stock(game, hero, npc);
    hero->turn.dialogue = (DialogueState){npc, .speech = {.id = npc->greeting}};
    hero->turn.action_queue.count = 0;
    action_queue_stop_auto_action(game, hero);
    hint_mark_completed(game, hero, HINT_TALK);
    dirty_mark_hero(game, hero);

    const Quest *turn_in = quest_find_turn_in(game, hero, npc);
    if (turn_in) {
        DialogueOption option = make_turn_in_option(game, hero, turn_in);
        turn_in_quest(game, hero, &option);
    }
}

void dialogue_select_option(Game *game, Hero *hero, const Command *command) {
    if (!hero->turn.dialogue.npc)
        return;
    DialogueOptionList options = build_options(game, hero);
    if (command->index >= 0 && command->index < options.count)
        options.items[command->index].on_selected(game, hero, &options.items[command->index]);
    else
        end_dialogue(game, hero, nullptr);
    VEC_FREE(options);
}

void dialogue_build_view(const Game *game, const Hero *hero, DialogueView *dialogue) {
    dialogue->choices.count = 0;
    dialogue->speaker =
        hero->turn.dialogue.npc ? hero->turn.dialogue.npc->appearance.name : MESSAGE_ID_NONE;
    dialogue->speech = hero->turn.dialogue.speech;
    if (!hero->turn.dialogue.npc)
        return;
    DialogueOptionList options = build_options(game, hero);
    VEC_EACH (option, options)
        VEC_PUSH(dialogue->choices, option->choice);
    VEC_FREE(options);
}
