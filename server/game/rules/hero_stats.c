#include "game/rules/hero_stats.h"

#include <stdio.h>

#include "base/int_math.h"
#include "definitions/random.h"
#include "game/perception/notify.h"
#include "game/perception/perception_update.h"
#include "game/perception/unread_messages.h"
#include "game/perception/vision.h"
#include "game/rules/ground_items.h"
#include "game/rules/inventory_update.h"
#include "game/rules/level_transfer.h"
#include "game/rules/skill_learning.h"
#include "game/state/dirty_tracking.h"
#include "game/state/hero_registry.h"
#include "game/state/item_query.h"
#include "game/state/item_registry.h"
#include "game/state/leaderboard.h"

static constexpr int MAX_RANK = 999;
static constexpr int RANK_EXPERIENCE_FACTOR = 15;

static void give_starting_items(Game *game, Hero *hero) {
    VEC_EACH (starting_stack, hero->record.class->starting_items) {
        ItemStack stack = {item_registry_resolve(game, starting_stack->item),
                           starting_stack->count};
        if (stack.item->slot && !hero->record.equipped[stack.item->slot]) {
            hero->record.equipped[stack.item->slot] = stack.item;
            stack.count--;
        }
        if (stack.count && item_fits_inventory(hero, stack))
            inventory_add_stack(game, hero, stack);
    }
}

Hero *hero_create(Game *game, int64_t id, const char *name, const char *folded_name,
                  const HeroClass *class) {
    Hero *hero = NEW(Hero);
    hero->creature = (Creature){.id = ++game->last_creature_id,
                                .hero = hero,
                                .rng = {random_mix_text(game->settings.seed, folded_name)}};
    hero->creature.fov_cache.fov = &hero->perception.near_fov_storage;
    hero->perception.far_fov.fov = &hero->perception.far_fov_storage;
    hero->id = id;
    hero->turn.timer = (TimerNode){hero, .tie_breaker = id};
    snprintf(hero->name, sizeof hero->name, "%s", name);
    snprintf(hero->folded_name, sizeof hero->folded_name, "%s", folded_name);
    hero->record.class = class;
    hero->record.quests = NEW_ARRAY(QuestProgress, game->world->quests.count);
    skill_grant_innate(hero);
    give_starting_items(game, hero);
    hero_compute_stats(hero);
    hero->creature.health = hero->creature.stats[STAT_HEALTH];
    hero->record.mana = hero->creature.stats[STAT_MANA];

    hero_registry_add(game, hero);
    dirty_mark_hero_record(game, hero);
    return hero;
}

int hero_get_rank_threshold(int rank) {
    return RANK_EXPERIENCE_FACTOR * rank * (rank - 1);
}

int hero_get_rank(int experience) {
    int rank = 1;
    while (rank < MAX_RANK && experience >= hero_get_rank_threshold(rank + 1))
        rank++;
    return rank;
}

static void add_stat_bonuses(Hero *hero, const int bonus[STAT_COUNT]) {
    for (int stat = 0; stat < STAT_COUNT; stat++)
        hero->creature.stats[stat] += bonus[stat];
}

void hero_compute_stats(Hero *hero) {
    hero->rank = hero_get_rank(hero->record.experience);
    const HeroClass *class = hero->record.class;
    int *stats = hero->creature.stats;
    for (int stat = 0; stat < STAT_COUNT; stat++)
        stats[stat] =
            class->base_stats[stat] + class->stat_growth_tenths[stat] * (hero->rank - 1) / 10;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (hero->record.equipped[slot])
            add_stat_bonuses(hero, hero->record.equipped[slot]->stat_bonuses);
    if (item_is_light_empty(hero))
        stats[STAT_LIGHT] -= hero->record.equipped[SLOT_LIGHT]->stat_bonuses[STAT_LIGHT];
    for (int i = 0; i < class->skill_count; i++)
        if (skill_is_known(hero, i))
            add_stat_bonuses(hero, class->skills[i].stat_bonuses);

    creature_apply_status_bonuses(&hero->creature);
    stats[STAT_MANA] = max_int(stats[STAT_MANA], 0);
    hero->record.mana = min_int(hero->record.mana, stats[STAT_MANA]);
}

void hero_refresh_stats(Game *game, Hero *hero, const Fov *old_lit_cells) {
    perception_mark_observers(game, &hero->creature);
    hero_compute_stats(hero);
    perception_refresh_hero(game, hero);
    perception_on_light_changed(game, hero->creature.level, hero, old_lit_cells);
    dirty_mark_hero(game, hero);
}

void hero_gain_experience(Game *game, Hero *hero, int amount) {
    int max_experience = hero_get_rank_threshold(MAX_RANK);
    hero->record.experience =
        min_int(hero->record.experience + min_int(amount, max_experience), max_experience);
    dirty_mark_hero(game, hero);
    if (hero->record.experience >= hero_get_rank_threshold(hero->rank + 1)) {
        Fov lit_cells = vision_get_lit_cells(game, hero);
        hero_refresh_stats(game, hero, &lit_cells);
        // A new rank restores half of the missing health and mana, but not during a pause.
        if (!hero->turn.is_paused && !hero_is_down(hero)) {
            hero->creature.health +=
                (hero->creature.stats[STAT_HEALTH] - hero->creature.health + 1) / 2;
            hero->record.mana += (hero->creature.stats[STAT_MANA] - hero->record.mana + 1) / 2;
        }
        notify_hero(game, hero, (Message){NOTE_RANK_UP, .n = hero->rank});
        notify_party(game, hero,
                     (Message){NOTE_THEY_RANK_UP, make_hero_name(hero), .n = hero->rank});
    }
    leaderboard_update(game, leaderboard_make_entry(hero));
}

const Ability *hero_get_melee_ability(const Hero *hero) {
    static const Effect punch = {EFFECT_DAMAGE, .amount = {1, 2}};
    static const Ability unarmed = {
        .targeting = TARGETING_TOUCH, .range = 1, .effects = {&punch, 1}};
    const ItemDefinition *weapon = hero->record.equipped[SLOT_WEAPON];
    return weapon && weapon->ability.targeting != TARGETING_NONE ? &weapon->ability : &unarmed;
}

void hero_die(Game *game, Hero *hero, const Creature *killer) {
    if (hero->listener)
        hero->listener->on_death(hero->listener_context);
    unread_add_death(game, hero);
    if (killer && killer->monster)
        notify_hero(game, hero,
                    (Message){NOTE_SLAIN, .who = notify_get_perceived_name(hero, killer)});
    else
        notify_hero(game, hero, (Message){.id = NOTE_DIE});
    if (hero->record.gold)
        notify_hero(game, hero, (Message){NOTE_GOLD_LOST, .n = hero->record.gold});
    notify_observers(game, NOTE_THEY_FALL, &hero->creature, nullptr);
    notify_party(game, hero, (Message){NOTE_COMPANION_WAKES, .who = make_hero_name(hero)});

    GroundItem gold = {hero->creature.position, item_make_gold_stack(game, hero->record.gold),
                       .is_hero_drop = true, .owner_id = hero->id};
    memcpy(gold.owner_name, hero->name, sizeof gold.owner_name);
    ground_item_drop(game, hero->creature.level, gold);
    if (hero->social.party)
        VEC_EACH (member, hero->social.party->members)
            if ((*member)->turn.follow.leader_id == hero->id)
                notify_stop_following(game, *member);
    hero->record.down_rounds_left = 0;
    hero->record.gold = 0;
    hero->turn.busy_round_count = 0;
    level_transfer_leave(game, hero);
    hero->creature.statuses.count = 0;
    hero_compute_stats(hero);
    hero->creature.health = hero->creature.stats[STAT_HEALTH];
    hero->record.mana = hero->creature.stats[STAT_MANA];
    level_transfer_enter_start(game, hero);
    dirty_mark_own_view(game, hero);
}
