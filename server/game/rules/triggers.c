#include "game/rules/triggers.h"

#include <strings.h>

#include "base/int_math.h"
#include "game/perception/condition_test.h"
#include "game/rules/effect_executor.h"
#include "game/rules/level_reset.h"
#include "game/state/dirty_tracking.h"

static constexpr int MAX_FLAG_VALUE = 999'999'999;

void trigger_set_flag(Game *game, const EffectContext *context, const FlagDefinition *flag,
                      int value) {
    FlagSet *flags = condition_find_flags(context->level, context->target, flag);
    if (flag->is_timer && value)
        value += flag_get_clock_minutes(game->now_ms);
    if (!flags ||
        !flag_set_put(flags, flag->id, min_int(value, MAX_FLAG_VALUE), flag->is_persistent))
        return;
    if (flag->scope == FLAG_SCOPE_LEVEL)
        level_reset_record_change(game, context->level);
    else
        dirty_mark_hero(game, context->target->hero);
}

bool trigger_fire(Game *game, EffectContext context, const Trigger *trigger) {
    const FlagDefinition *once_flag = &trigger->once_flag;
    if (once_flag->scope) {
        const FlagSet *flags = condition_find_flags(context.level, context.target, once_flag);
        if (!flags || flag_set_get(flags, once_flag->id))
            return false;
    }
    bool holds = condition_test_all(game, &context, trigger->conditions);
    if (holds && once_flag->scope)
        trigger_set_flag(game, &context, once_flag, 1);
    effect_run_list(game, context, holds ? trigger->effects : trigger->else_effects);
    return holds || trigger->else_effects.count;
}

bool trigger_on_marker(Game *game, Hero *hero, TriggerEvent event, Point cell) {
    Level *level = hero->creature.level;
    const Spawn *spawn = game->world->triggers.count && level_contains_cell(level, cell)
                             ? level_find_spawn(level, cell)
                             : nullptr;
    if (!spawn || !spawn->definition->marker)
        return false;
    EffectRecipient recipient = effect_select_recipient(&hero->creature);
    bool has_run = false;
    VEC_EACH (trigger, game->world->triggers)
        if (trigger->event == event &&
            strcasecmp(trigger->marker, spawn->definition->marker) == 0 &&
            effect_is_recipient_alive(recipient))
            has_run |= trigger_fire(
                game, (EffectContext){.target = &hero->creature, .level = level, .cell = cell},
                trigger);
    return has_run;
}

void trigger_on_arrival(Game *game, Hero *hero) {
    const Level *level = hero->creature.level;
    EffectRecipient recipient = effect_select_recipient(&hero->creature);
    VEC_EACH (trigger, game->world->triggers)
        if (trigger->event == TRIGGER_ON_ARRIVE && hero->creature.level == level &&
            !effect_is_recipient_defeated(recipient) &&
            (!trigger->marker ||
             level_template_find_markers(level->level_template, trigger->marker).count))
            trigger_fire(game, effect_context_at(nullptr, &hero->creature), trigger);
}

void trigger_on_kill(Game *game, Hero *hero, const Monster *monster) {
    EffectContext context = {.target = &hero->creature,
                             .level = monster->creature.level,
                             .cell = monster->creature.position};
    EffectRecipient recipient = effect_select_recipient(&hero->creature);
    VEC_EACH (trigger, game->world->triggers) {
        context.is_target_defeated = effect_is_recipient_defeated(recipient);
        if (trigger->event == TRIGGER_ON_KILL && trigger->monster == monster->definition)
            trigger_fire(game, context, trigger);
    }
}
