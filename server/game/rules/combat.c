#include "game/rules/combat.h"

#include "base/int_math.h"
#include "definitions/random.h"
#include "game/perception/notify.h"
#include "game/perception/perception_query.h"
#include "game/perception/perception_update.h"
#include "game/rules/aggro.h"
#include "game/rules/effect_executor.h"
#include "game/rules/equipment_effects.h"
#include "game/rules/knockout.h"
#include "game/rules/monster_lifecycle.h"
#include "game/rules/resistances.h"

static constexpr int BASE_HIT_PERCENT = 85;
static constexpr int MIN_HIT_PERCENT = 20;
static constexpr int MAX_MELEE_BONUS_PERCENT = 1000;

void combat_heal_creature(Game *game, Creature *creature, int amount) {
    int healed = min_int(amount, creature->stats[STAT_HEALTH] - creature->health);
    if (healed <= 0)
        return;
    creature->health += healed;
    perception_mark_creature_changed(game, creature);
}

void combat_apply_damage(Game *game, Creature *victim, int damage, Creature *attacker) {
    victim->health = max_int(victim->health - damage, 0);
    perception_mark_creature_changed(game, victim);
    if (victim->hero) {
        notify_stop_following(game, victim->hero);
        notify_interrupt(game, victim->hero);
    }
    victim->defeat_count += victim->health == 0;
    if (victim->monster && victim->health > 0)
        monster_on_hurt(game, victim->monster, attacker);
    else if (victim->monster)
        monster_die(game, victim->monster, attacker ? attacker->hero : nullptr);
    else if (victim->health == 0)
        knockout_defeat_hero(game, victim->hero, attacker);
    else
        equipment_on_hurt(game, victim->hero, attacker);
}

static int roll_blow(Creature *attacker, const Creature *victim, const Attack *attack,
                     IntRange range) {
    const Ability *ability = attack->ability;
    int damage = random_roll_range(&attacker->rng, range);
    if (attack->weapon) {
        const Effect *weapon_blow = effect_find(attack->weapon->effects, EFFECT_DAMAGE);
        int weapon_damage =
            random_roll_range(&attacker->rng, weapon_blow ? weapon_blow->amount : (IntRange){}) +
            attack->damage_bonus;
        damage += weapon_damage * ability->weapon_percent / 100;
    } else {
        damage += attack->damage_bonus;
    }
    if (attacker->monster)
        damage = monster_scale_amount(attacker->monster, damage);
    int bonus_percent = 0;
    if (ability->targeting == TARGETING_TOUCH || ability->targeting == TARGETING_AROUND)
        VEC_EACH (active, attacker->statuses)
            bonus_percent += active->definition->melee_bonus_percent;
    damage += (int)((int64_t)damage * min_int(bonus_percent, MAX_MELEE_BONUS_PERCENT) / 100);

    int armour = max_int(victim->stats[STAT_ARMOUR], 0);
    return max_int(damage - rng_roll_range(&attacker->rng, armour / 2, armour), 1);
}

static bool roll_hit(Creature *attacker, const Creature *victim) {
    int chance = BASE_HIT_PERCENT + attacker->stats[STAT_ACCURACY] - victim->stats[STAT_EVASION];
    return rng_roll_percent(&attacker->rng, clamp_int(chance, MIN_HIT_PERCENT, 100));
}

void combat_notify_attacker(Game *game, Hero *hero, const Creature *victim, Message message) {
    message.who = notify_get_perceived_name(hero, victim);
    if (perception_sense_creature(hero, victim) ||
        (hero->creature.level == victim->level &&
         point_count_steps(hero->creature.position, victim->position) == 1))
        notify_hero(game, hero, message);
}

// Notifies whichever side is a hero.
static void notify_combatants(Game *game, Creature *attacker, Creature *victim,
                              MessageId dealt_message, MessageId taken_message, int damage) {
    if (attacker == victim)
        notify_hero(game, victim->hero,
                    (Message){damage ? NOTE_OWN_BLAST : MESSAGE_ID_NONE, .n = damage});
    else if (victim->hero)
        notify_hero(game, victim->hero,
                    (Message){taken_message, notify_get_perceived_name(victim->hero, attacker),
                              .n = damage});
    else
        combat_notify_attacker(game, attacker->hero, victim, (Message){dealt_message, .n = damage});
}

void combat_strike(Game *game, const EffectContext *context, const Effect *damage_effect) {
    Creature *attacker = context->source, *victim = context->target;
    int damage = resistance_reduce_damage(
                     victim, roll_blow(attacker, victim, context->attack, damage_effect->amount),
                     damage_effect->operand.damage_type) *
                 (context->is_surprise ? 2 : 1);
    if (!damage) {
        notify_combatants(game, attacker, victim, NOTE_FOE_UNHARMED, NOTE_UNHARMED, 0);
        return;
    }
    notify_combatants(
        game, attacker, victim, context->is_surprise ? NOTE_AMBUSH : NOTE_HIT,
        context->attack->ability->targeting == TARGETING_TOUCH ? NOTE_HURT : NOTE_SHOT, damage);
    combat_apply_damage(game, victim, damage, attacker);
}

void combat_inflict(Game *game, const EffectContext *context, int damage, const DamageType *type) {
    Creature *source = context->source, *victim = context->target;
    if (source && source->monster && source != victim)
        damage = monster_scale_amount(source->monster, damage);
    damage = resistance_reduce_damage(victim, damage, type);
    if (!damage)
        return;
    aggro_provoke_by_effect(game, source, victim);
    Message message = {.what = make_translated_name(type ? type->name : MESSAGE_ID_NONE),
                       .n = damage};
    if (victim->hero && !(context->is_status_tick && source == victim)) {
        message.id = type ? NOTE_TAKE_TYPED_DAMAGE : NOTE_TAKE_DAMAGE;
        notify_hero(game, victim->hero, message);
    } else if (victim->monster && source && source->hero) {
        message.id = type ? NOTE_DEAL_TYPED_DAMAGE : NOTE_HIT;
        combat_notify_attacker(game, source->hero, victim, message);
    }
    combat_apply_damage(game, victim, damage, source);
}

void combat_resolve_attack(Game *game, EffectContext context) {
    Creature *attacker = context.source, *victim = context.target;
    context.is_surprise = victim->monster && !aggro_is_alert(victim->monster);
    aggro_provoke_by_effect(game, attacker, victim);
    if (context.attack->always_hits || context.is_surprise || roll_hit(attacker, victim)) {
        EffectRecipient user = effect_select_recipient(attacker);
        effect_run_selection(game, &context, context.attack->ability->effects, EFFECTS_PER_VICTIM);
        if (effect_is_recipient_alive(user))
            equipment_on_hit(game, &context);
    } else {
        notify_combatants(game, attacker, victim, NOTE_MISS, NOTE_MISSED, 0);
    }
}
