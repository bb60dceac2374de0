#include "game/rules/status_effects.h"

#include "base/int_math.h"
#include "game/perception/level_mutation.h"
#include "game/perception/notify.h"
#include "game/perception/perception_update.h"
#include "game/perception/vision.h"
#include "game/rules/combat.h"
#include "game/rules/effect_executor.h"
#include "game/rules/fields.h"
#include "game/rules/hero_stats.h"
#include "game/rules/monster_lifecycle.h"
#include "game/rules/resistances.h"
#include "game/rules/terrain.h"
#include "game/rules/wind_up.h"

static constexpr int HUNDREDTHS_PER_POINT = 100;

static void on_hero_status_toggled(Game *game, Hero *hero, const StatusDefinition *status,
                                   bool is_gained) {
    MessageId message_id = is_gained ? status->start_message : status->end_message;
    if (is_gained && !message_id)
        message_id = NOTE_AFFECTED;
    notify_hero(game, hero, (Message){message_id, .what = make_translated_name(status->name)});
    Fov lit_cells = vision_get_lit_cells(game, hero);
    hero_refresh_stats(game, hero, &lit_cells);
    if (is_gained && status->is_harmful)
        notify_interrupt(game, hero);
}

static void set_status_turns(Game *game, Creature *creature, const StatusDefinition *status,
                             int turns) {
    bool is_toggled = (creature_get_status_turns(creature, status) > 0) != (turns > 0);
    creature_set_status_turns(creature, status, turns);
    // Before the flags change, since the creature may become invisible.
    perception_mark_creature_changed(game, creature);
    if (!is_toggled)
        return;
    if (creature->hero) {
        on_hero_status_toggled(game, creature->hero, status, turns > 0);
    } else {
        monster_compute_stats(creature->monster);
        if (creature->status_flags & (STATUS_STUNNED | STATUS_SILENCED))
            wind_up_cancel(game, creature->monster);
    }
    perception_mark_observers(game, creature);
}

static const StatusDefinition *get_given_status(const Creature *creature,
                                                const StatusDefinition *status) {
    return status->boss_substitute && creature_has_trait(creature, TRAIT_BOSS)
               ? status->boss_substitute
               : status;
}

bool status_is_immune(const Creature *creature, const StatusDefinition *status) {
    return creature_has_trait(creature, get_given_status(creature, status)->immune_traits);
}

bool status_inflict(Game *game, Creature *creature, const StatusDefinition *status, int turns,
                    bool adds_turn) {
    const StatusDefinition *given = get_given_status(creature, status);
    turns = resistance_reduce_turns(creature, turns, given);
    if (!turns || status_is_immune(creature, status))
        return false;
    int old_turns = creature_get_status_turns(creature, given);
    set_status_turns(game, creature, given, max_int(old_turns, turns + adds_turn));
    return given == status && !old_turns;
}

void status_remove(Game *game, Creature *creature, const StatusDefinition *status) {
    if (creature_get_status_turns(creature, status))
        set_status_turns(game, creature, status, 0);
}

void status_remove_harmful(Game *game, Creature *creature) {
    for (int i = creature->statuses.count - 1; i >= 0; i--)
        if (creature->statuses.items[i].definition->is_harmful)
            status_remove(game, creature, creature->statuses.items[i].definition);
}

void status_remove_all(Game *game, Creature *creature) {
    while (creature->statuses.count)
        status_remove(game, creature, creature->statuses.items[0].definition);
}

static void add_blood_tile(Game *game, const Creature *creature) {
    Level *level = creature->level;
    if (!level_get_apparent_tile(level, creature->position)->bloodied_code)
        return;
    // A hidden trap cannot be bloodied as its disguise would be, so the blood gives it away.
    terrain_reveal_secret(game, level, creature->position);
    TileCode blood_code = level_get_tile(level, creature->position)->bloodied_code;
    if (blood_code)
        mutation_change_tile(game, level, creature->position, blood_code);
    level_get_sector(level, creature->position)->blood_cleanup_deadline_ms = 0;
}

// Adds `hundredths` to `*remainder`, and then removes and returns the whole points.
static int accumulate_hundredths(int *remainder, int hundredths) {
    *remainder += max_int(hundredths, 0);
    int points = *remainder / HUNDREDTHS_PER_POINT;
    *remainder %= HUNDREDTHS_PER_POINT;
    return points;
}

static void regenerate(Game *game, Creature *creature, bool can_recover) {
    if (can_recover && creature->health < creature->stats[STAT_HEALTH])
        combat_heal_creature(game, creature,
                             accumulate_hundredths(&creature->health_hundredths,
                                                   creature->stats[STAT_HEALTH_REGEN]));

    Hero *hero = creature->hero;
    if (hero && hero->record.mana < creature->stats[STAT_MANA]) {
        int points =
            accumulate_hundredths(&hero->record.mana_hundredths, creature->stats[STAT_MANA_REGEN]);
        hero->record.mana = min_int(hero->record.mana + points, creature->stats[STAT_MANA]);
    }
}

static void run_status_effects(Game *game, Creature *creature, EffectList effects) {
    EffectContext context = effect_context_at(creature, creature);
    context.is_status_tick = true;
    effect_run_list(game, context, effects);
}

static void tick_status(Game *game, EffectRecipient bearer, const StatusDefinition *status) {
    Creature *creature = bearer.creature;
    run_status_effects(game, creature, status->turn_effects);
    int turns = creature_get_status_turns(creature, status);
    if (!turns || !effect_is_recipient_alive(bearer))
        return;
    set_status_turns(game, creature, status, turns - 1);
    if (turns == 1)
        run_status_effects(game, creature, status->end_effects);
}

void status_run_turn(Game *game, Creature *creature) {
    EffectRecipient bearer = effect_select_recipient(creature);
    field_affect_creature(game, creature);
    bool can_recover = !(creature->status_flags & STATUS_NO_RECOVERY);
    if (effect_is_recipient_alive(bearer) && (creature->status_flags & STATUS_BLEEDING))
        add_blood_tile(game, creature);

    // A copy, because effects add and remove statuses. One that is added starts with the next turn.
    ActiveStatusList statuses = {};
    VEC_EACH (active, creature->statuses)
        VEC_PUSH(statuses, *active);
    VEC_EACH (active, statuses)
        if (effect_is_recipient_alive(bearer) &&
            creature_get_status_turns(creature, active->definition))
            tick_status(game, bearer, active->definition);
    VEC_FREE(statuses);
    if (effect_is_recipient_alive(bearer))
        regenerate(game, creature, can_recover);
}
