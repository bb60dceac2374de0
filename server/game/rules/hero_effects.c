// The effects that apply only to heroes.
#include "base/int_math.h"
#include "game/perception/map_reveal.h"
#include "game/perception/notify.h"
#include "game/rules/effect_handlers.h"
#include "game/rules/hero_stats.h"
#include "game/rules/inventory_update.h"
#include "game/rules/quest_progression.h"
#include "game/state/dirty_tracking.h"
#include "game/state/item_query.h"

static constexpr int MAX_LOOT_STACKS = 8;

void effect_map_level(Game *game, const EffectApplication *application) {
    Hero *hero = application->context.target->hero;
    map_reveal_level(hero->creature.level, hero->perception.explored_map);
    dirty_mark_hero(game, hero);
    notify_hero(game, hero, (Message){.id = NOTE_MAPPED});
}

// Returns null if the hero has nothing but quest items.
static const ItemDefinition *choose_item_to_steal(const Hero *hero, Rng *rng) {
    const ItemDefinition *chosen = nullptr;
    for (int i = 0, count = 0; i < hero->record.inventory_count; i++)
        if (!hero->record.inventory[i].item->is_quest_item && rng_roll_below(rng, ++count) == 0)
            chosen = hero->record.inventory[i].item;
    return chosen;
}

// Removes the effect's amount of `item`, but at most `max_count`.
static ItemStack remove_items(Game *game, const EffectApplication *application,
                              const ItemDefinition *item, int max_count) {
    ItemStack stack = {item, min_int(effect_roll_amount(application), max_count)};
    if (stack.count)
        inventory_remove_stack(game, application->context.target->hero, stack);
    return stack;
}

void effect_steal(Game *game, const EffectApplication *application) {
    Creature *source = application->context.source;
    if (!source || !source->monster || source->health == 0 ||
        source->monster->loot.count == MAX_LOOT_STACKS)
        return;
    Hero *hero = application->context.target->hero;
    const ItemDefinition *item = application->effect->operand.item;
    // The thief takes from one stack, so that its loot keeps the state.
    item = item ? item_find_carried(hero, item) : choose_item_to_steal(hero, application->rng);
    if (!item)
        return;
    ItemStack stack = remove_items(game, application, item, item_count_identical(hero, item));
    VEC_PUSH(source->monster->loot, stack);
    dirty_mark_monster(game, source->monster);
    Message message =
        inventory_make_stack_message(NOTE_STOLEN, NOTE_STOLEN, NOTE_STOLEN_GOLD, stack);
    message.who = notify_get_perceived_name(hero, source);
    notify_hero(game, hero, message);
}

void effect_give(Game *game, const EffectApplication *application) {
    Hero *hero = application->context.target->hero;
    inventory_grant_stack(
        game, hero,
        (ItemStack){application->effect->operand.item, effect_roll_amount(application)});
}

void effect_take(Game *game, const EffectApplication *application) {
    Hero *hero = application->context.target->hero;
    const ItemDefinition *item = application->effect->operand.item;
    ItemStack stack = remove_items(game, application, item, item_count_carried(hero, item));
    if (stack.count)
        notify_hero(game, hero,
                    inventory_make_stack_message(NOTE_LOSE, NOTE_LOSE, NOTE_LOSE_GOLD, stack));
}

void effect_give_experience(Game *game, const EffectApplication *application) {
    hero_gain_experience(game, application->context.target->hero, effect_roll_amount(application));
}

void effect_start_quest(Game *game, const EffectApplication *application) {
    quest_start_automatically(game, application->context.target->hero,
                              application->effect->operand.quest);
}
