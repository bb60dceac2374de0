// Maintains the expected item totals from the events that create, change or destroy items, and
// checks the database against them.
#include <inttypes.h>
#include <limits.h>

#include "base/int_math.h"
#include "content/script_syntax.h"
#include "game/rules/ground_items.h"
#include "game/rules/quest_progression.h"
#include "game/rules/respawn.h"
#include "game/rules/terrain.h"
#include "game/state/quest_query.h"
#include "oracle.h"

SPY_ON(game_loader_decode_level);
SPY_ON(ground_item_drop);
SPY_ON(level_free);
SPY_ON(quest_turn_in_stage);
SPY_ON(respawn_populate_level);
SPY_ON(terrain_open_door);

// The message of a used charge has only the item's name.
static void record_used_charge(Sim *sim, const Message *message) {
    VEC_EACH (item, sim->server.world->definitions.items) {
        if (item->appearance.name != message->what.id)
            continue;
        int64_t *values = sim->item_totals.values[item->index];
        values[QUANTITY_CHARGES]--;
        values[QUANTITY_ITEMS] -= message->n == 0 && !item->is_kept_empty;
    }
}

// Each item that a shop, a reward or a use creates or destroys causes a message to a hero.
void oracle_record_item_message(Sim *sim, const Message *message) {
    ItemTotals *totals = &sim->item_totals;
    int purchase_sign = (message->id == NOTE_BOUGHT) - (message->id == NOTE_SOLD);
    if (purchase_sign) {
        item_totals_add(totals, message->what.item, purchase_sign);
        totals->values[ITEM_GOLD][QUANTITY_ITEMS] -= (int64_t)purchase_sign * message->n;
    } else if (message->id == NOTE_USE || message->id == NOTE_THROW) {
        item_totals_add(totals, message->what.item, -1);
    } else if (message->id == NOTE_RECEIVE || message->id == NOTE_RECEIVE_GOLD) {
        item_totals_add(totals, message->what.item, message->n);
    } else if (message->id == NOTE_USE_CHARGE || message->id == NOTE_USE_LAST_CHARGE) {
        record_used_charge(sim, message);
    }
}

// A tile's effects run after it has opened, and may restore it, so the key is counted beforehand.
int spy_terrain_open_door(Game *game, Hero *hero, Point cell) {
    Sim *sim = current_sim;
    const TileDefinition *tile = level_get_tile(hero->creature.level, cell);
    if (tile->key_item && model_count_carried(hero, tile->key_item)) {
        item_totals_add(&sim->item_totals, tile->key_item, tile->keeps_key ? 0 : -1);
        sim->result.counts[tile->keeps_key ? COUNT_KEYS_KEPT : COUNT_KEYS_CONSUMED]++;
    } else if (tile->key_item) {
        sim->result.counts[COUNT_LOCKS_REJECTED]++;
    }
    return real_terrain_open_door(game, hero, cell);
}

void spy_quest_turn_in_stage(Game *game, Hero *hero, const Quest *quest) {
    const QuestStage *stage = quest_get_current_stage(game, hero, quest);
    if (stage->goal == GOAL_DELIVER)
        item_totals_add(&current_sim->item_totals, stage->item, -stage->count);
    real_quest_turn_in_stage(game, hero, quest);
}

// Items are created when a level is populated, a monster dies or a drop effect runs.
void spy_ground_item_drop(Game *game, Level *level, GroundItem loot) {
    if (game == current_sim->server.game && !loot.is_hero_drop && loot.stack.count > 0)
        item_totals_add(&current_sim->item_totals, loot.stack.item, loot.stack.count);
    real_ground_item_drop(game, level, loot);
}

// Closing an instance destroys its generated items. Those that heroes dropped must survive.
void spy_level_free(Level *level) {
    if (level->instance_number) {
        current_sim->result.counts[COUNT_INSTANCES_CLOSED]++;
        for (int i = 0; i < level->sector_count; i++)
            VEC_EACH (loot, level->sectors[i].ground_items)
                if (!loot->is_hero_drop)
                    item_totals_add(&current_sim->item_totals, loot->stack.item,
                                    -loot->stack.count);
    }
    real_level_free(level);
}

bool spy_game_loader_decode_level(const Transaction *transaction, Game *game, LevelKey key,
                                  SaveBatch *open_batch, Buffer *error) {
    Sim *sim = current_sim;
    Time now_ms = sim->now_ms;
    // A load does not advance the game's clock, and may end a round by completing a teleport.
    sim->now_ms = game->now_ms;
    sim->decoded_level_key = key;
    bool is_loaded = real_game_loader_decode_level(transaction, game, key, open_batch, error);
    sim->decoded_level_key = LEVEL_KEY_NONE;
    sim->now_ms = now_ms;
    return is_loaded;
}

// Loading populates the level, and then replaces those items with the stored ones.
void spy_respawn_populate_level(Game *game, Level *level) {
    Sim *sim = current_sim;
    ItemTotals item_totals = sim->item_totals;
    real_respawn_populate_level(game, level);
    if (level->level_template->key == sim->decoded_level_key && !level->instance_number)
        sim->item_totals = item_totals;
}

// Adds what an effect on `context.target` can change: its items, those that it drops when its
// inventory is full, and a thief's.
static void add_affected_items(ItemTotals *totals, const EffectContext *context, int sign) {
    const Creature *target = context->target, *source = context->source;
    const Sector *sector = level_get_sector(target->level, target->position);
    item_totals_add_hero(totals, target->hero, sign);
    item_totals_add_sector(totals, sector, sign);
    if (source && source->monster && level_get_sector(source->level, source->position) != sector)
        VEC_EACH (stack, source->monster->loot)
            item_totals_add(totals, stack->item, sign * stack->count);
}

// Returns the range within which `effect` may change the sum of `quantity` over all items.
static IntRange get_allowed_change(const Effect *effect, const Hero *hero, ItemQuantity quantity) {
    IntRange amount = effect->amount;
    if (effect->type == EFFECT_GIVE || effect->type == EFFECT_TAKE) {
        if (quantity != QUANTITY_ITEMS) // the state of an item comes and goes with it
            return (IntRange){INT_MIN, INT_MAX};
        int carried_count = model_count_carried(hero, effect->operand.item);
        return effect->type == EFFECT_GIVE ? amount
                                           : (IntRange){-min_int(amount.high, carried_count),
                                                        -min_int(amount.low, carried_count)};
    }
    bool is_improved = (effect->type == EFFECT_RECHARGE && quantity == QUANTITY_CHARGES) ||
                       (effect->type == EFFECT_ENCHANT && quantity == QUANTITY_ENCHANTMENT);
    return (IntRange){0, is_improved ? amount.high : 0};
}

void oracle_run_item_effect(Sim *sim, EffectHandler *handler,
                            const EffectApplication *application) {
    const Effect *effect = application->effect;
    const Hero *hero = application->context.target->hero;
    IntRange allowed_changes[QUANTITY_COUNT];
    for (ItemQuantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        allowed_changes[quantity] = get_allowed_change(effect, hero, quantity);
    ItemTotals changes = {};
    add_affected_items(&changes, &application->context, -1);
    handler(sim->server.game, application);
    add_affected_items(&changes, &application->context, 1);

    for (ItemQuantity quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
        int64_t change = 0;
        VEC_EACH (item, sim->server.world->definitions.items) {
            change += changes.values[item->index][quantity];
            if (effect->type != EFFECT_GIVE) // which its message has recorded
                sim->item_totals.values[item->index][quantity] +=
                    changes.values[item->index][quantity];
        }
        IntRange allowed = allowed_changes[quantity];
        if (change < allowed.low || change > allowed.high)
            sim_report_violation(sim, INVARIANT_ITEMS_CONSERVED,
                                 "effect %s on %s changed the item %s by %" PRId64
                                 ", expected %d to %d",
                                 effect_syntax[effect->type].word, hero->name,
                                 item_quantity_names[quantity], change, allowed.low, allowed.high);
    }
}

// Quest items are excluded: by design, each hero who needs one gets a copy.
void oracle_check_item_totals(Sim *sim, const Game *loaded_game) {
    ItemTotals actual = item_totals_count_game(loaded_game);
    VEC_EACH (item, loaded_game->world->definitions.items) {
        for (ItemQuantity quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
            int64_t difference = actual.values[item->index][quantity] -
                                 sim->committed_item_totals.values[item->index][quantity];
            if (difference && !item->is_quest_item)
                sim_report_violation(sim, INVARIANT_ITEMS_CONSERVED,
                                     "the total %s of item %s differs from the expected by "
                                     "%+" PRId64,
                                     item_quantity_names[quantity], item->id, difference);
        }
    }
}
