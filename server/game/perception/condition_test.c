#include "game/perception/condition_test.h"

#include "base/int_math.h"
#include "game/perception/vision.h"
#include "game/state/item_query.h"
#include "game/state/quest_query.h"
#include "game/state/spatial_query.h"

static constexpr int PRESENCE_RADIUS = 20;

FlagSet *condition_find_flags(Level *level, const Creature *creature, const FlagDefinition *flag) {
    if (flag->scope == FLAG_SCOPE_LEVEL)
        return &level->flags;
    return creature && creature->hero ? &creature->hero->record.flags : nullptr;
}

int condition_get_flag(const Game *game, Level *level, const Creature *creature,
                       const FlagDefinition *flag) {
    const FlagSet *flags = condition_find_flags(level, creature, flag);
    int value = flags ? flag_set_get(flags, flag->id) : 0;
    return flag->is_timer ? max_int(value - flag_get_clock_minutes(game->now_ms), 0) : value;
}

static int count_present(const EffectContext *context, const MonsterDefinition *definition) {
    int count = 0;
    for (SpatialIterator nearby =
             spatial_query_radius(context->level, context->cell, PRESENCE_RADIUS);
         spatial_next_monster(&nearby);)
        count += nearby.monster->definition == definition;
    return count;
}

static bool test_hero(const Game *game, const Hero *hero, const Condition *condition) {
    Operand operand = condition->operand;
    switch (condition->type) {
    case CONDITION_HAS:
        return item_count_carried(hero, operand.item) >= condition->amount;
    case CONDITION_WEARS:
        return item_matches(hero->record.equipped[operand.item->slot], operand.item);
    case CONDITION_HERO:
        return !operand.class || hero->record.class == operand.class;
    case CONDITION_RANK:
        return hero->rank >= condition->amount;
    case CONDITION_QUEST_ACTIVE:
        return quest_get_current_stage(game, hero, operand.quest);
    case CONDITION_QUEST_DONE:
        return quest_is_complete(game, hero, operand.quest);
    case CONDITION_COMPANIONS:
        return party_get_reward_group(hero).count > condition->amount;
    default:
        return false;
    }
}

static bool test_condition(const Game *game, const EffectContext *context,
                           const Condition *condition) {
    const Creature *source = context->source, *target = context->target;
    const Creature *subject = (condition->is_about_source && source) || !target ? source : target;
    Operand operand = condition->operand;
    switch (condition->type) {
    case CONDITION_FLAG:
        return condition_get_flag(game, context->level, subject, operand.flag) >= condition->amount;
    case CONDITION_STATUS:
        return creature_get_status_turns(subject, operand.status) > 0;
    case CONDITION_HEALTH_BELOW:
        return subject->health * INT64_C(100) <
               (int64_t)subject->stats[STAT_HEALTH] * condition->amount;
    case CONDITION_MONSTER:
        return subject->monster &&
               (!operand.monster || subject->monster->definition == operand.monster);
    case CONDITION_DEPTH:
        return context->level->level_template->depth >= condition->amount;
    case CONDITION_PHASE:
        // No hero has a phase, so `self` may be left out.
        subject = subject->monster || !source ? subject : source;
        return subject->monster && subject->monster->phase == operand.phase;
    case CONDITION_LIT:
        return vision_is_cell_lit(subject->level, subject->position);
    case CONDITION_SEEN:
        return vision_is_creature_watched(subject);
    case CONDITION_NEAR:
        return target && target->level == context->level &&
               point_count_steps(source ? source->position : context->cell, target->position) <=
                   condition->amount;
    case CONDITION_PRESENT:
        return count_present(context, operand.monster) >= condition->amount;
    case CONDITION_TILE:
        return level_get_tile(subject->level, subject->position) == operand.tile;
    case CONDITION_FIELD:
        const FieldCell *field = level_get_field(subject->level, subject->position);
        return field && field->definition == operand.field;
    case CONDITION_HIT:
        return context->has_hit;
    default:
        return subject->hero && test_hero(game, subject->hero, condition);
    }
}

bool condition_test_all(const Game *game, const EffectContext *context, ConditionList conditions) {
    for (int i = 0; i < conditions.count; i++)
        if (test_condition(game, context, &conditions.items[i]) == conditions.items[i].is_negated)
            return false;
    return true;
}

bool condition_test_hero(const Game *game, const Hero *hero, ConditionList conditions) {
    EffectContext context = effect_context_at(nullptr, &hero->creature.hero->creature);
    return condition_test_all(game, &context, conditions);
}
