#include "game/rules/monster_lifecycle.h"

#include "base/int_math.h"
#include "definitions/random.h"
#include "game/perception/condition_test.h"
#include "game/perception/notify.h"
#include "game/perception/perception_query.h"
#include "game/perception/perception_update.h"
#include "game/rules/aggro.h"
#include "game/rules/effect_executor.h"
#include "game/rules/ground_items.h"
#include "game/rules/inventory_update.h"
#include "game/rules/item_generation.h"
#include "game/rules/kill_credit.h"
#include "game/rules/respawn.h"
#include "game/rules/triggers.h"
#include "game/rules/wind_up.h"
#include "game/state/dirty_tracking.h"
#include "game/state/item_query.h"
#include "game/state/quest_query.h"

static constexpr int MAX_SCALED_AMOUNT = 10'000'000;

Monster *monster_create(Game *game, Level *level, const MonsterDefinition *definition, Point cell) {
    Monster *monster = NEW(Monster);
    *monster = (Monster){.creature = {.id = ++game->last_creature_id, .monster = monster},
                         .definition = definition,
                         .home_position = cell,
                         .is_asleep = definition->traits & TRAIT_SLEEPER};
    level_add_creature(level, &monster->creature, cell);
    monster_compute_stats(monster);
    monster->creature.health = monster->creature.stats[STAT_HEALTH];
    level->max_sight_radius = max_int(level->max_sight_radius, definition->sight_radius);
    return monster;
}

void monster_summon(Game *game, Level *level, const MonsterDefinition *definition, Point cell,
                    Rng *rng) {
    Monster *monster = monster_create(game, level, definition, cell);
    monster->creature.rng = (Rng){rng_next(rng)};
    monster->is_stray = monster->is_summoned = true;
    aggro_draw_to_cell(game, monster, cell);
    notify_observers(game, NOTE_SUMMONED, &monster->creature, nullptr);
    aggro_acquire_targets(game, monster);
}

void monster_compute_stats(Monster *monster) {
    int *stats = monster->creature.stats;
    const MonsterPhase *phase = monster->phase;
    for (int stat = 0; stat < STAT_COUNT; stat++)
        stats[stat] = monster->definition->stats[stat] + (phase ? phase->stat_bonuses[stat] : 0);
    stats[STAT_HEALTH] = monster_scale_amount(monster, stats[STAT_HEALTH]);
    monster->traits = monster->definition->traits | (phase ? phase->traits : 0);
    creature_apply_status_bonuses(&monster->creature);
}

// The monster is the source and the cell. `other` is the target, if it is a hero on the same level.
static EffectContext make_event_context(Monster *monster, Creature *other) {
    EffectContext context = effect_context_at(&monster->creature, &monster->creature);
    context.target =
        other && other->hero && other->level == context.level && hero_is_targetable(other->hero)
            ? other
            : nullptr;
    return context;
}

void monster_run_effects(Game *game, Monster *monster, Creature *other, EffectList effects) {
    effect_run_list(game, make_event_context(monster, other), effects);
}

void monster_update_phase(Game *game, Monster *monster) {
    Creature *creature = &monster->creature;
    while (creature->health > 0) {
        const MonsterPhase *next =
            monster->phase ? monster->phase->next : monster->definition->first_phase;
        EffectContext context = effect_context_at(creature, creature);
        if (!next || !condition_test_all(game, &context, next->conditions))
            return;
        notify_observers(game, next->announcement, creature, nullptr);
        perception_mark_observers(game, creature);
        monster->phase = next;
        monster_compute_stats(monster);
        perception_mark_creature_changed(game, creature);
        effect_run_list(game, context, next->effects);
    }
}

void monster_on_hurt(Game *game, Monster *monster, Creature *attacker) {
    if (monster->is_asleep)
        aggro_draw_to_cell(game, monster, monster->creature.position);
    monster_update_phase(game, monster);
    if (monster->creature.health > 0)
        monster_run_effects(game, monster, attacker, monster->definition->hurt_effects);
}

void monster_drop_loot(Game *game, Monster *monster) {
    VEC_EACH (stack, monster->loot)
        ground_item_drop(game, monster->creature.level,
                         (GroundItem){monster->creature.position, *stack, .is_hero_drop = true});
    VEC_FREE(monster->loot);
}

void monster_leave_level(Game *game, Monster *monster) {
    wind_up_cancel(game, monster);
    perception_mark_creature_changed(game, &monster->creature);
    aggro_release_monster(game, monster);
    level_remove_creature(&monster->creature);
    if (!monster->is_stray)
        respawn_schedule_monster(game, monster);
}

void monster_remove(Game *game, Monster *monster) {
    monster->creature.health = 0;
    monster_leave_level(game, monster);
    monster_drop_loot(game, monster);
    VEC_PUSH(game->step.dead_monsters, monster);
}

int monster_scale_amount(const Monster *monster, int amount) {
    int64_t scaled = (int64_t)amount *
                     (100 + monster->creature.level->level_template->monster_bonus_percent) / 100;
    return scaled < MAX_SCALED_AMOUNT ? (int)scaled : MAX_SCALED_AMOUNT;
}

// A boss that respawned early gives rewards only if a credited hero's quest needs it. Otherwise one
// bystander with the quest would let another hero kill it repeatedly.
static bool is_reward_allowed(const Game *game, const Monster *monster) {
    if (!monster->is_early_respawn)
        return !monster->is_summoned;
    VEC_EACH (hero, game->step.credited_heroes)
        if (quest_needs_monster(game, *hero, monster->definition))
            return true;
    return false;
}

static void generate_drops(Game *game, Monster *monster) {
    Creature *creature = &monster->creature;
    int gold =
        monster_scale_amount(monster, random_roll_range(&creature->rng, monster->definition->gold));
    ground_item_drop(game, creature->level,
                     (GroundItem){creature->position, .stack = item_make_gold_stack(game, gold)});
    VEC_EACH (drop, monster->definition->drops) {
        if (!rng_roll_percent(&creature->rng, drop->chance_percent))
            continue;
        int depth = creature->level->level_template->depth;
        ItemStack stack = {item_roll_variant(game, drop->item, depth, &creature->rng), 1};
        if (!drop->item->is_quest_item) {
            ground_item_drop(game, creature->level,
                             (GroundItem){creature->position, .stack = stack});
            continue;
        }
        // A quest item goes directly to the heroes that need it. On the ground it would never be
        // removed.
        VEC_EACH (hero, game->step.credited_heroes) {
            if (quest_needs_more_of_item(game, *hero, drop->item)) {
                notify_hero(game, *hero, make_item_message(NOTE_PICK_UP, stack.item, 1));
                inventory_add_stack(game, *hero, stack);
            }
        }
    }
}

// Returns `killer`, or else the first targetable hero of `credited` on the level, or else null.
static Creature *find_death_target(const Monster *monster, Hero *killer, const HeroList *credited) {
    if (killer)
        return &killer->creature;
    VEC_EACH (hero, *credited)
        if ((*hero)->creature.level == monster->creature.level && hero_is_targetable(*hero))
            return &(*hero)->creature;
    return nullptr;
}

void monster_die(Game *game, Monster *monster, Hero *killer) {
    Creature *creature = &monster->creature;
    credit_collect_heroes(game, monster);
    if (killer)
        notify_observers(game, NOTE_THEY_KILL, &killer->creature, creature);
    else
        notify_observers(game, NOTE_FOE_DIES, creature, nullptr);
    if (killer && perception_sense_creature(killer, creature))
        notify_hero(game, killer,
                    (Message){NOTE_KILL, .who = notify_get_perceived_name(killer, creature)});

    monster_remove(game, monster);
    bool has_reward = is_reward_allowed(game, monster);
    if (has_reward)
        generate_drops(game, monster);
    // Effects may kill further monsters, which reuse the list.
    HeroList credited = game->step.credited_heroes;
    game->step.credited_heroes = (HeroList){};
    if (has_reward) {
        credit_award_kill(game, monster, &credited,
                          monster_scale_amount(monster, monster->definition->experience));
        VEC_EACH (hero, credited)
            trigger_on_kill(game, *hero, monster);
    }
    EffectContext context =
        make_event_context(monster, find_death_target(monster, killer, &credited));
    VEC_FREE(credited);
    context.denies_rewards = !has_reward && monster->is_early_respawn;
    effect_run_list(game, context, monster->definition->death_effects);
}
