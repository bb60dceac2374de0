// The bot's combat tactics: heal at low health, use the strongest attack in range, and otherwise
// approach the enemy.
#include "base/int_math.h"
#include "bot.h"
#include "bot_abilities.h"

static constexpr int HEAL_THRESHOLD_PERCENT = 45;
static constexpr int CONSUMABLE_DAMAGE_THRESHOLD = 25;

static bool is_enemy(const VisibleCreature *creature) {
    return creature->type == VISIBLE_MONSTER;
}

static int count_enemies_in_radius(const View *view, Point centre, int radius) {
    int count = 0;
    VEC_EACH (creature, view->creatures)
        count += is_enemy(creature) && point_is_in_range(centre, creature->position, radius);
    return count;
}

static int get_health_percent(const View *view) {
    return view->health * 100 / view->stats[STAT_HEALTH];
}

// Returns twice the mean damage, to keep the arithmetic in integers.
static int estimate_weapon_damage(const View *view, EquipmentSlot slot) {
    const ItemDefinition *weapon = view->equipped[slot];
    int bonus = view->stats[slot == SLOT_WEAPON ? STAT_MELEE_DAMAGE : STAT_RANGED_DAMAGE];
    return weapon ? bot_get_double_damage(&weapon->ability) + 2 * bonus : 0;
}

static int estimate_ability_damage(const View *view, const Ability *ability, int bonus,
                                   const VisibleCreature *enemy) {
    bool is_melee = ability->targeting == TARGETING_TOUCH || ability->targeting == TARGETING_AROUND;
    int damage = bot_get_double_damage(ability);
    if (ability->weapon_percent)
        damage += estimate_weapon_damage(view, is_melee ? SLOT_WEAPON : SLOT_RANGED) *
                  ability->weapon_percent / 100;
    else if (damage)
        damage += 2 * bonus;

    if (ability->targeting == TARGETING_AROUND)
        return damage * count_enemies_in_radius(view, view->position, ability->radius);
    if (ability->targeting == TARGETING_BLAST)
        return point_count_steps(view->position, enemy->position) > ability->radius + 1
                   ? damage * count_enemies_in_radius(view, enemy->position, ability->radius)
                   : 0;
    int range = ability->targeting == TARGETING_TOUCH ? 1 : ability->range;
    return ability_is_aimed(ability) && point_is_in_range(view->position, enemy->position, range)
               ? damage
               : 0;
}

static bool is_ability_needed(const View *view, const Ability *ability, bool is_in_danger) {
    if (ability->targeting != TARGETING_SELF)
        return false;
    if (bot_is_healing_ability(ability))
        return get_health_percent(view) < HEAL_THRESHOLD_PERCENT;
    if (ability_get_amount(ability, EFFECT_MANA))
        return is_in_danger && view->mana < 5;
    return is_in_danger &&
           ((bot_applies_status(ability, "rage") && !bot_has_status(view, "rage")) ||
            (bot_applies_status(ability, "ward") && !bot_has_status(view, "ward")));
}

static bool can_use_skill(const View *view, int index) {
    return view->skills[index].is_known && view->skills[index].skill->mana_cost <= view->mana;
}

static bool try_defensive_ability(BalanceBot *bot) {
    const View *view = bot->view;
    int adjacent_count = count_enemies_in_radius(view, view->position, 1);
    bool is_in_danger = adjacent_count > 1 || (adjacent_count && get_health_percent(view) < 85);
    for (int i = 0; i < view->skill_count; i++)
        if (can_use_skill(view, i) &&
            is_ability_needed(view, &view->skills[i].skill->ability, is_in_danger))
            return bot_try_command(bot, (Command){COMMAND_USE_SKILL, .index = i});
    for (int i = 0; i < view->inventory_count; i++) {
        const ItemDefinition *item = view->inventory[i].item;
        if (!item->slot && is_ability_needed(view, &item->ability, get_health_percent(view) < 60))
            return bot_try_command(bot, (Command){COMMAND_USE_ITEM, .item = item});
    }
    return false;
}

static bool attack_enemy(BalanceBot *bot, const VisibleCreature *enemy) {
    const View *view = bot->view;
    bool is_adjacent = point_count_steps(view->position, enemy->position) == 1;
    Command best_command = {COMMAND_APPROACH, .target = enemy->id};
    int best_damage = is_adjacent ? estimate_weapon_damage(view, SLOT_WEAPON) : 0;
    const ItemDefinition *ranged_weapon = view->equipped[SLOT_RANGED];
    if (ranged_weapon &&
        point_is_in_range(view->position, enemy->position, ranged_weapon->ability.range) &&
        estimate_weapon_damage(view, SLOT_RANGED) > best_damage) {
        best_command.type = COMMAND_FIRE;
        best_damage = estimate_weapon_damage(view, SLOT_RANGED);
    }
    for (int i = 0; i < view->skill_count; i++) {
        const Ability *ability = &view->skills[i].skill->ability;
        int damage = estimate_ability_damage(view, ability, view->stats[STAT_SPELL_DAMAGE], enemy);
        if (can_use_skill(view, i) && damage * 4 > best_damage * 5) {
            best_command = (Command){COMMAND_USE_SKILL, .index = i, .target = enemy->id};
            best_damage = damage;
        }
    }
    for (int i = 0; i < view->inventory_count; i++) {
        const ItemDefinition *item = view->inventory[i].item;
        int damage = item->slot ? 0 : estimate_ability_damage(view, &item->ability, 0, enemy);
        if (damage > max_int(best_damage, CONSUMABLE_DAMAGE_THRESHOLD)) {
            best_command = (Command){COMMAND_USE_ITEM, .item = item, .target = enemy->id};
            best_damage = damage;
        }
    }
    return bot_try_command(bot, best_command);
}

bool bot_try_combat(BalanceBot *bot) {
    for (int i = 0; i < bot->view->creatures.count; i++) {
        VisibleCreature enemy = bot->view->creatures.items[i];
        if (!is_enemy(&enemy))
            continue;
        // The careful bot does not attack an unaware monster while its health is low.
        bool is_unaware = enemy.alert_state == ALERT_ASLEEP || enemy.alert_state == ALERT_UNAWARE;
        if (!bot->is_reckless && is_unaware && get_health_percent(bot->view) < 70)
            continue;
        if ((!bot->is_reckless && (try_defensive_ability(bot) || attack_enemy(bot, &enemy))) ||
            bot_try_command(bot, (Command){COMMAND_APPROACH, .target = enemy.id})) {
            bot->last_enemy_position = enemy.position;
            bot->has_last_enemy_position = bot->view->depth == bot->depth;
            return true;
        }
    }
    bool is_healthy = bot->is_reckless || get_health_percent(bot->view) >= 70;
    if (!bot->has_last_enemy_position || !is_healthy)
        return false;
    bot->has_last_enemy_position =
        !point_equal(bot->last_enemy_position, bot->view->position) &&
        bot_try_command(bot, (Command){COMMAND_TRAVEL, .cell = bot->last_enemy_position});
    return bot->has_last_enemy_position;
}
