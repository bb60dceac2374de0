// Counts the messages, conditions, statuses, traits and events that occur in play.
#include "base/count_of.h"
#include "game/perception/condition_test.h"
#include "game/perception/level_mutation.h"
#include "game/rules/effect_executor.h"
#include "game/rules/level_reset.h"
#include "game/rules/stairs_pursuit.h"
#include "game/rules/status_effects.h"
#include "game/rules/triggers.h"
#include "game/rules/wind_up.h"
#include "sim_internal.h"

SPY_ON(condition_test_all);
SPY_ON(effect_run_selection);
SPY_ON(level_reset_if_due);
SPY_ON(mutation_change_tile);
SPY_ON(pursuit_move_climbers);
SPY_ON(status_run_turn);
SPY_ON(trigger_on_arrival);
SPY_ON(wind_up_begin);
SPY_ON(wind_up_end);

static void count_if(int counter, bool has_occurred) {
    current_sim->result.counts[counter] += has_occurred;
}

void coverage_count_message(Sim *sim, MessageId message_id) {
    static const struct {
        MessageId first_id, last_id;
        SimCounter counter;
    } ranges[] = {
        {NOTE_GIVEN, NOTE_GIVEN_GOLD, COUNT_GIFTS},
        {NOTE_BOUGHT, NOTE_SOLD, COUNT_TRADES},
        {NOTE_WAIT_BEHIND, NOTE_WAIT_BEHIND, COUNT_WAITS_BEHIND_HEROES},
        {NOTE_PING, NOTE_PING_HERE, COUNT_PINGS},
        {NOTE_PACE_SET, NOTE_PACE_SET, COUNT_PACE_CHANGES},
        {NOTE_DOWN, NOTE_DOWN, COUNT_KNOCKOUTS},
        {NOTE_REVIVED, NOTE_REVIVED, COUNT_REVIVALS},
        {NOTE_GOLD_TAKEN, NOTE_GOLD_TAKEN, COUNT_OWNED_GOLD_TAKEN},
        {NOTE_TRADE_DONE, NOTE_TRADE_DONE, COUNT_HERO_TRADES},
        {NOTE_DISMISSED, NOTE_DISMISSED, COUNT_DISMISSALS},
        {NOTE_IGNORING, NOTE_IGNORING, COUNT_IGNORES},
        {NOTE_HEEDING, NOTE_HEEDING, COUNT_UNIGNORES},
        {NOTE_EMOTE, NOTE_EMOTE, COUNT_EMOTES},
        {NOTE_STOLEN, NOTE_STOLEN, COUNT_THEFTS},
        {NOTE_PUSHED, NOTE_PUSHED, COUNT_PUSHES},
        {NOTE_PULLED, NOTE_PULLED, COUNT_PULLS},
        {NOTE_TELEPORTED, NOTE_TELEPORTED, COUNT_TELEPORTS},
        {NOTE_LIGHT_SNUFFED, NOTE_LIGHT_SNUFFED, COUNT_LIGHTS_EXTINGUISHED},
        {NOTE_REVEALED, NOTE_REVEALED, COUNT_SECRETS_REVEALED},
        {NOTE_STUNNED, NOTE_STUNNED, COUNT_STUNNED_TURNS},
        {NOTE_STUMBLE, NOTE_STUMBLE, COUNT_CONFUSED_STEPS},
        {NOTE_USE_CHARGE, NOTE_USE_CHARGE, COUNT_CHARGES_USED},
        {NOTE_USE_LAST_CHARGE, NOTE_USE_LAST_CHARGE, COUNT_LAST_CHARGES_USED},
        {NOTE_ITEM_IMPROVED, NOTE_ITEM_IMPROVED, COUNT_ITEMS_IMPROVED},
        {NOTE_FUEL_OUT, NOTE_FUEL_OUT, COUNT_FUEL_EXHAUSTIONS},
    };
    for (int i = 0; i < COUNT_OF(ranges); i++)
        sim->result.counts[ranges[i].counter] +=
            message_id >= ranges[i].first_id && message_id <= ranges[i].last_id;
}

bool spy_condition_test_all(const Game *game, const EffectContext *context,
                            ConditionList conditions) {
    for (int i = 0; i < conditions.count; i++) {
        Condition condition = conditions.items[i];
        condition.is_negated = false;
        bool holds = real_condition_test_all(game, context, (ConditionList){&condition, 1});
        count_if((holds ? COUNT_TRUE_CONDITIONS : COUNT_FALSE_CONDITIONS) + (int)condition.type,
                 true);
    }
    return real_condition_test_all(game, context, conditions);
}

static void count_monster_event(const Monster *monster, const Effect *effects) {
    const MonsterDefinition *definition = monster->definition;
    count_if(COUNT_MONSTER_TURN_EVENTS, effects == definition->turn_effects.items);
    count_if(COUNT_MONSTER_ALERT_EVENTS, effects == definition->alert_effects.items);
    count_if(COUNT_MONSTER_HURT_EVENTS, effects == definition->hurt_effects.items);
    count_if(COUNT_MONSTER_NOISE_EVENTS, effects == definition->noise_effects.items);
    count_if(COUNT_MONSTER_DEATH_EVENTS, effects == definition->death_effects.items);
    count_if(COUNT_PHASE_EVENTS, monster->phase && effects == monster->phase->effects.items);
}

static void count_equipment_event(const ItemDefinition *item, const Effect *effects) {
    for (int event = 0; event < EQUIPMENT_EVENT_COUNT; event++) {
        bool is_from_affix = item->affix && effects == item->affix->equipment_effects[event].items;
        count_if(COUNT_AFFIX_EVENTS, is_from_affix);
        count_if(COUNT_EQUIPMENT_EVENTS + event,
                 is_from_affix || effects == item->equipment_effects[event].items);
    }
}

static void count_world_event(const World *world, const Effect *effects) {
    const Definitions *definitions = &world->definitions;
    for (int code = 0; code < TILE_CODE_COUNT; code++) {
        count_if(COUNT_TILE_ENTER_EVENTS, effects == definitions->tiles[code].enter_effects.items);
        count_if(COUNT_TILE_BUMP_EVENTS, effects == definitions->tiles[code].bump_effects.items);
    }
    VEC_EACH (field, definitions->fields)
        count_if(COUNT_FIELD_TURN_EVENTS, effects == field->turn_effects.items);
    VEC_EACH (status, definitions->statuses) {
        count_if(COUNT_STATUS_TURN_EVENTS, effects == status->turn_effects.items);
        count_if(COUNT_STATUS_END_EVENTS, effects == status->end_effects.items);
    }
    VEC_EACH (trigger, world->triggers) {
        count_if(COUNT_TRIGGER_EVENTS + (int)trigger->event, effects == trigger->effects.items);
        count_if(COUNT_TRIGGER_ELSE_EVENTS, effects == trigger->else_effects.items);
    }
}

// The address of a list identifies the event that it belongs to.
void spy_effect_run_selection(Game *game, const EffectContext *context, EffectList effects,
                              EffectSelection selection) {
    const Creature *source = context->source;
    if (effects.count && selection == EFFECTS_ALL) {
        count_world_event(game->world, effects.items);
        if (source && source->monster)
            count_monster_event(source->monster, effects.items);
        for (int slot = 0; source && source->hero && slot < SLOT_COUNT; slot++)
            if (source->hero->record.equipped[slot])
                count_equipment_event(source->hero->record.equipped[slot], effects.items);
    }
    real_effect_run_selection(game, context, effects, selection);
}

void spy_status_run_turn(Game *game, Creature *creature) {
    int first_counter = creature->hero ? COUNT_HERO_STATUS_TURNS : COUNT_MONSTER_STATUS_TURNS;
    for (int bit = 0; bit < STATUS_FLAG_COUNT; bit++)
        count_if(first_counter + bit, creature->status_flags >> bit & 1);
    if (creature->monster && creature->monster->targets.count)
        for (int bit = 0; bit < SIM_TRAIT_COUNT; bit++)
            count_if(COUNT_TRAIT_TURNS + bit, creature->monster->traits >> bit & 1);
    real_status_run_turn(game, creature);
}

void spy_wind_up_begin(Game *game, Monster *monster, const MonsterAbility *ability,
                       AbilityArea area) {
    count_if(COUNT_WIND_UPS, true);
    real_wind_up_begin(game, monster, ability, area);
}

// A cancellation calls wind_up_end() within its own file, which the spy does not intercept.
AbilityArea spy_wind_up_end(Game *game, Monster *monster) {
    count_if(COUNT_WIND_UPS_COMPLETED, true);
    return real_wind_up_end(game, monster);
}

void spy_mutation_change_tile(Game *game, Level *level, Point cell, TileCode code) {
    const TileDefinition *old_tile = level_get_tile(level, cell);
    // Outside any effect and action, only a spreading fire changes a flammable tile in this way.
    count_if(COUNT_TILES_BURNT, code == old_tile->burnt_code && !current_sim->effect_depth &&
                                    !current_sim->acting_hero);
    count_if(COUNT_TILE_LIGHT_CHANGES,
             old_tile->light_radius != level->tile_definitions[code].light_radius);
    real_mutation_change_tile(game, level, cell, code);
}

void spy_level_reset_if_due(Game *game, Level *level, bool is_first_visit) {
    int old_reset_count = level->reset_count;
    real_level_reset_if_due(game, level, is_first_visit);
    count_if(COUNT_LEVEL_RESETS, level->reset_count > old_reset_count);
}

void spy_trigger_on_arrival(Game *game, Hero *hero) {
    const LevelTemplate *level_template = hero->creature.level->level_template;
    count_if(COUNT_BRANCH_ARRIVALS,
             current_sim->acting_hero && level_key_get_branch(level_template->key) != 0);
    if (level_template->region_id) {
        count_if(COUNT_GENERATOR_VISITS + (int)level_template->generator, true);
        // In a generated level, only a vault has markers.
        count_if(COUNT_VAULT_VISITS, level_template->markers.count > 0);
    }
    real_trigger_on_arrival(game, hero);
}

void spy_pursuit_move_climbers(Game *game, const Hero *hero, MonsterList *climbers) {
    const Monster *first_climber = climbers->count ? climbers->items[0] : nullptr;
    real_pursuit_move_climbers(game, hero, climbers);
    count_if(COUNT_STAIR_PURSUITS,
             first_climber && first_climber->creature.level == hero->creature.level);
}
