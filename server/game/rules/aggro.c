#include "game/rules/aggro.h"

#include "base/int_math.h"
#include "game/perception/perception_update.h"
#include "game/perception/vision.h"
#include "game/state/dirty_tracking.h"
#include "game/state/spatial_query.h"

static constexpr int PURSUIT_TURNS = 12;
// How fast pursuit_turns_left decreases while the monster sees another hero.
static constexpr int DECAY_WITH_VISIBLE_TARGET = 4;
static constexpr int MIST_SIGHT_RADIUS = 4;
static constexpr int PACK_ALERT_RADIUS = 6;

bool aggro_is_alert(const Monster *monster) {
    return monster->targets.count || monster->search_turns_left;
}

bool aggro_can_see_hero(Game *game, Monster *monster, const Hero *hero) {
    Creature *creature = &monster->creature;
    const MonsterDefinition *definition = monster->definition;
    int range = creature->level->level_template->is_misty
                    ? min_int(definition->sight_radius, MIST_SIGHT_RADIUS)
                    : definition->sight_radius;
    if (!aggro_is_alert(monster))
        range = clamp_int(range - hero->creature.stats[STAT_STEALTH], 1, range);
    if ((creature->status_flags & STATUS_BLIND) || (hero->creature.status_flags & STATUS_INVISIBLE))
        range = min_int(range, 1);
    if (!hero_is_targetable(hero) ||
        !point_is_in_range(creature->position, hero->creature.position, range))
        return false;

    // In the dark, a hero sees one cell further than a monster that is not alert.
    int dark_range = aggro_is_alert(monster) ? DARK_SIGHT_RADIUS : DARK_SIGHT_RADIUS - 1;
    if (!creature_has_trait(creature, TRAIT_DARKSIGHT) &&
        !point_is_in_range(creature->position, hero->creature.position, dark_range) &&
        !vision_is_hero_lit(game, hero))
        return false;
    return fov_contains(
        vision_get_fov(game, creature, &creature->fov_cache, definition->sight_radius),
        hero->creature.position);
}

static void start_search(Game *game, Monster *monster, Point cell) {
    monster->is_asleep = false;
    monster->search_position = cell;
    monster->search_turns_left = PURSUIT_TURNS;
    dirty_mark_monster(game, monster);
}

void aggro_draw_to_cell(Game *game, Monster *monster, Point cell) {
    if (monster->targets.count)
        return;
    monster->is_newly_alert |= !aggro_is_alert(monster);
    start_search(game, monster, cell);
    perception_mark_observers(game, &monster->creature);
}

// Sends nearby monsters of the same definition to `cell`. Each must see the hero to target it.
static void alert_pack(Game *game, const Monster *caller, Point cell) {
    SpatialIterator nearby =
        spatial_query_radius(caller->creature.level, caller->creature.position, PACK_ALERT_RADIUS);
    while (spatial_next_monster(&nearby))
        if (nearby.monster->definition == caller->definition)
            aggro_draw_to_cell(game, nearby.monster, cell);
}

// Adds `hero` as a target, or refreshes its entry.
static AggroEntry *ensure_target(Game *game, Monster *monster, Hero *hero) {
    AggroEntry *target = nullptr;
    VEC_EACH (existing, monster->targets)
        if (existing->hero == hero)
            target = existing;
    if (!target) {
        monster->is_newly_alert |= !aggro_is_alert(monster);
        if (!monster->targets.count && creature_has_trait(&monster->creature, TRAIT_PACK))
            alert_pack(game, monster, hero->creature.position);
        VEC_PUSH(monster->targets, (AggroEntry){.hero = hero});
        VEC_PUSH(hero->turn.pursuers, monster);
        target = &monster->targets.items[monster->targets.count - 1];
        perception_mark_observers(game, &monster->creature);
        dirty_mark_encounter(game, hero);
    }
    target->last_seen_position = hero->creature.position;
    target->pursuit_turns_left = PURSUIT_TURNS;
    start_search(game, monster, hero->creature.position);
    return target;
}

void aggro_acquire_targets(Game *game, Monster *monster) {
    if (monster->is_asleep)
        return;
    VEC_EACH (target, monster->targets)
        target->is_visible = false;
    SpatialIterator nearby = spatial_query_radius(
        monster->creature.level, monster->creature.position, monster->definition->sight_radius);
    while (spatial_next_hero(&nearby))
        if (aggro_can_see_hero(game, monster, nearby.hero))
            ensure_target(game, monster, nearby.hero)->is_visible = true;
}

void aggro_expose_hero(Game *game, const Hero *hero) {
    const Level *level = hero->creature.level;
    SpatialIterator nearby =
        spatial_query_radius(level, hero->creature.position, level->max_sight_radius);
    while (spatial_next_monster(&nearby))
        if (!nearby.monster->is_asleep && aggro_can_see_hero(game, nearby.monster, hero))
            aggro_acquire_targets(game, nearby.monster);
}

void aggro_provoke_monster(Game *game, Monster *monster, Hero *hero) {
    ensure_target(game, monster, hero);
    VEC_REMOVE_VALUE(monster->attacker_ids, hero->id);
    VEC_PUSH(monster->attacker_ids, hero->id);
    monster->max_attacker_rank = max_int(monster->max_attacker_rank, hero->rank);
}

void aggro_provoke_by_effect(Game *game, const Creature *source, Creature *victim) {
    // An earlier effect may have defeated the hero, or moved it to another level.
    if (victim->monster && source && source->hero && source->level == victim->level &&
        hero_is_targetable(source->hero))
        aggro_provoke_monster(game, victim->monster, source->hero);
}

static void remove_target(Game *game, Monster *monster, int index) {
    Hero *hero = monster->targets.items[index].hero;
    VEC_REMOVE(monster->targets, index);
    VEC_REMOVE_VALUE(hero->turn.pursuers, monster);
    // The encounter may have split in two, and either part may have been waiting for the other.
    dirty_mark_encounter(game, hero);
    if (monster->targets.count)
        dirty_mark_encounter(game, monster->targets.items[0].hero);
}

void aggro_expire_targets(Game *game, Monster *monster) {
    const AggroEntry *primary = aggro_select_target(monster);
    int decay = primary && primary->is_visible ? DECAY_WITH_VISIBLE_TARGET : 1;
    for (int i = monster->targets.count - 1; i >= 0; i--) {
        AggroEntry *target = &monster->targets.items[i];
        if (target->is_visible)
            continue;
        target->pursuit_turns_left -= decay;
        if (target->pursuit_turns_left > 0 &&
            !point_equal(monster->creature.position, target->last_seen_position))
            continue;
        remove_target(game, monster, i);
        if (!monster->targets.count) {
            monster->search_turns_left = 0;
            perception_mark_observers(game, &monster->creature);
        }
    }
}

static bool has_higher_priority(Point from, const AggroEntry *one, const AggroEntry *other) {
    if (one->is_visible != other->is_visible)
        return one->is_visible;
    if (!one->is_visible)
        return one->pursuit_turns_left > other->pursuit_turns_left;
    return point_is_nearer(from, one->last_seen_position, other->last_seen_position);
}

const AggroEntry *aggro_select_target(const Monster *monster) {
    const AggroEntry *best = nullptr;
    VEC_EACH (target, monster->targets) {
        if (monster->taunt_turns_left && target->hero->id == monster->taunter_id)
            return target;
        if (!best || has_higher_priority(monster->creature.position, target, best))
            best = target;
    }
    return best;
}

void aggro_release_hero(Game *game, Hero *hero) {
    while (hero->turn.pursuers.count) {
        Monster *monster = hero->turn.pursuers.items[0];
        int index = 0;
        while (monster->targets.items[index].hero != hero)
            index++;
        remove_target(game, monster, index);
        if (!monster->targets.count) // it is no longer shown as fleeing
            perception_mark_observers(game, &monster->creature);
    }
}

void aggro_suspend_pursuers(Game *game, Hero *hero) {
    VEC_EACH (pursuer, hero->turn.pursuers)
        VEC_PUSH(hero->turn.suspended_pursuer_ids, (*pursuer)->creature.id);
    aggro_release_hero(game, hero);
}

void aggro_resume_pursuers(Game *game, Hero *hero) {
    const Level *level = hero->creature.level;
    SpatialIterator nearby =
        spatial_query_radius(level, hero->creature.position, level->max_sight_radius);
    while (hero->turn.suspended_pursuer_ids.count && spatial_next_monster(&nearby))
        VEC_EACH (id, hero->turn.suspended_pursuer_ids)
            if (*id == nearby.creature->id)
                ensure_target(game, nearby.monster, hero);
    VEC_FREE(hero->turn.suspended_pursuer_ids);
}

void aggro_release_monster(Game *game, Monster *monster) {
    while (monster->targets.count)
        remove_target(game, monster, monster->targets.count - 1);
}
