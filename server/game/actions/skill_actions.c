#include "game/actions/skill_actions.h"

#include "game/perception/notify.h"
#include "game/perception/vision.h"
#include "game/rules/ability_resolution.h"
#include "game/rules/hero_stats.h"
#include "game/rules/skill_learning.h"
#include "game/state/hint_progress.h"

void skill_action_learn(Game *game, Hero *hero, const Command *command) {
    int index = command->index;
    if (index < 0 || index >= hero->record.class->skill_count)
        return;
    if (!skill_is_learnable(hero, index)) {
        notify_hero(game, hero, skill_get_rejection_reason(hero, index));
        return;
    }
    hero->record.skill_mask |= 1U << index;
    notify_hero(game, hero, skill_make_message(NOTE_LEARN, &hero->record.class->skills[index], 0));
    Fov lit_cells = vision_get_lit_cells(game, hero);
    hero_refresh_stats(game, hero, &lit_cells);
}

int skill_action_use(Game *game, Hero *hero, const Command *command) {
    if (!skill_is_known(hero, command->index))
        return notify_rejection(game, hero, (Message){.id = NOTE_NOT_LEARNT});
    const Skill *skill = &hero->record.class->skills[command->index];
    const Ability *ability = &skill->ability;
    if (ability->targeting == TARGETING_NONE)
        return notify_rejection(game, hero, skill_make_message(NOTE_PASSIVE, skill, 0));
    if (hero->creature.status_flags & STATUS_SILENCED)
        return notify_rejection(game, hero, (Message){.id = NOTE_SILENCED});
    if (hero->record.mana < skill->mana_cost)
        return notify_rejection(game, hero,
                                skill_make_message(NOTE_NO_MANA, skill, skill->mana_cost));

    Attack attack = {.ability = ability,
                     .damage_bonus = hero->creature.stats[STAT_SPELL_DAMAGE],
                     .always_hits = true};
    if (ability->weapon_percent &&
        (ability->targeting == TARGETING_TOUCH || ability->targeting == TARGETING_AROUND)) {
        attack.weapon = hero_get_melee_ability(hero);
        attack.damage_bonus = hero->creature.stats[STAT_MELEE_DAMAGE];
    } else if (ability->weapon_percent) {
        if (!hero->record.equipped[SLOT_RANGED])
            return notify_rejection(game, hero, (Message){.id = NOTE_NO_RANGED_WEAPON});
        attack.weapon = &hero->record.equipped[SLOT_RANGED]->ability;
        attack.damage_bonus = hero->creature.stats[STAT_RANGED_DAMAGE];
    }
    LineOfFire line_of_fire;
    if (!ability_resolve_aim(game, hero, ability, command, &line_of_fire))
        return 0;
    hero->record.mana -= skill->mana_cost;
    notify_hero(game, hero, skill_make_message(NOTE_USE_SKILL, skill, 0));
    hint_mark_completed(game, hero, HINT_SKILL);
    ability_activate(game, &hero->creature, &attack, &line_of_fire);
    return 1;
}
