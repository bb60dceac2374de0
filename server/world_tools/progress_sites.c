#include "world_tools/progress_sites.h"

#include "content/record_index.h"
#include "world_tools/progress_effects.h"
#include "world_tools/progress_grid.h"
#include "world_tools/progress_levels.h"
#include "world_tools/progress_quests.h"

bool progress_is_closed_lock(const Site *site) {
    return site->type == SITE_TILE && ((const TileDefinition *)site->definition)->key_item &&
           !site->is_active && site->origin.cell.x >= 0 && progress_grid_is_touched(site->origin);
}

int progress_count_spare_keys(const Progress *progress, const Site *lock) {
    const TileDefinition *tile = lock->definition;
    return progress_get_item_fact(progress, FACT_ITEM_COUNT, tile->key_item) -
           progress_get_item_fact(progress, FACT_ITEM_SPENT, tile->key_item);
}

bool progress_is_held(const Progress *progress, const Site *site) {
    return site->origin.grid && site->origin.grid->template == progress->held_template &&
           point_equal(site->origin.cell, progress->held_cell);
}

static bool try_unlock(Progress *progress, const Site *lock) {
    const TileDefinition *tile = lock->definition;
    // A lock that only some seeds have may depend on a key that only some seeds have.
    if (!lock->origin.grid->is_certain)
        return progress_get_item_fact(progress, FACT_ITEM_POSSIBLE, tile->key_item);
    if (progress_is_held(progress, lock) || progress_count_spare_keys(progress, lock) < 1)
        return false;
    if (progress->held_template && !tile->keeps_key)
        progress_raise_fact(progress, FACT_ITEM_SPENT, item_get_base(tile->key_item),
                            progress_get_item_fact(progress, FACT_ITEM_SPENT, tile->key_item) + 1);
    return true;
}

static void evaluate_tile(Progress *progress, Site *site) {
    const TileDefinition *tile = site->definition, *tiles = progress->world->definitions.tiles;
    Origin origin = site->origin;
    if (tile->burnt_code && progress_get_fact(progress, FACT_FIRE, origin.grid->scope) &&
        progress_grid_is_exposed(origin))
        progress_grid_add_tile(progress, origin, &tiles[tile->burnt_code]);
    if (!progress_grid_is_touched(origin) ||
        (tile->key_item && !site->is_active && !try_unlock(progress, site)))
        return;
    if (!site->is_active && tile->revealed_code)
        progress_grid_add_tile(progress, origin, &tiles[tile->revealed_code]);
    if (!site->is_active && tile->opened_code)
        progress_grid_add_tile(progress, origin, &tiles[tile->opened_code]);
    site->is_active = true;

    origin.is_repeatable = !tile->opened_code;
    if (!tile->is_walkable)
        progress_run_effects(progress, origin, tile->bump_effects);
    else if (progress_grid_is_reached(origin))
        progress_run_effects(progress, origin, tile->enter_effects);
}

static void evaluate_npc(Progress *progress, const Npc *npc, Origin origin) {
    progress_raise_fact(progress, FACT_MET, npc, 1);
    origin.is_repeatable = true;
    VEC_EACH (item, npc->shop_items)
        progress_gain_items(progress, (const void *)item, origin, *item, 1);
    VEC_EACH (topic, npc->topics) {
        origin.is_repeatable = !progress_has_negation(topic->conditions);
        if (progress_test_conditions(progress, origin, topic->conditions))
            progress_run_effects(progress, origin, topic->effects);
    }
}

static void meet_monster(Progress *progress, const MonsterDefinition *monster, Origin origin) {
    progress_raise_fact(progress, FACT_MET, monster, 1);
    progress_add_site(progress, SITE_SCRIPTS, monster, origin);
    for (const MonsterAbility *ability = monster->first_ability; ability; ability = ability->next)
        progress_add_site(progress, SITE_SCRIPTS, ability, origin);
    for (const MonsterPhase *phase = monster->first_phase; phase; phase = phase->next)
        progress_add_site(progress, SITE_SCRIPTS, phase, origin);
    VEC_EACH (trigger, progress->world->triggers)
        if (trigger->event == TRIGGER_ON_KILL && trigger->monster == monster)
            progress_add_site(progress, SITE_FIRED_TRIGGER, trigger, origin);
}

static void evaluate_monster(Progress *progress, Site *site) {
    const MonsterDefinition *monster = site->definition;
    Origin origin = site->origin;
    origin.is_mobile = true;
    if (!site->is_active && progress_grid_is_exposed(origin)) {
        site->is_active = true;
        meet_monster(progress, monster, origin);
    }
    if (site->type == SITE_SUMMONED || !progress_grid_is_touched(origin))
        return;
    VEC_EACH (drop, monster->drops)
        progress_gain_items(progress, drop, origin, drop->item, 1);
    if (monster->gold.high)
        progress_gain_items(progress, &monster->gold, origin,
                            &progress->world->definitions.items.items[ITEM_GOLD],
                            monster->gold.high);
}

static bool can_be_bumped(const Progress *progress, Origin origin) {
    for (int code = 0; code < TILE_CODE_COUNT; code++) {
        const TileDefinition *tile = &progress->world->definitions.tiles[code];
        if (tile->code && !tile->is_walkable &&
            progress_grid_has_tile(progress, origin.grid, origin.cell, tile))
            return true;
    }
    return false;
}

static void await_trigger(Progress *progress, Site *site) {
    const Trigger *trigger = site->definition;
    Origin origin = site->origin;
    origin.is_repeatable = true;
    if (!site->is_active)
        site->is_active = trigger->event == TRIGGER_ON_ENTER
                              ? progress_grid_is_reached(origin)
                              : progress_grid_is_touched(origin) && can_be_bumped(progress, origin);
    if (site->is_active)
        progress_add_site(progress, SITE_FIRED_TRIGGER, trigger, origin);
}

static void fire_trigger(Progress *progress, const Trigger *trigger, Origin origin) {
    bool can_hold = progress_test_conditions(progress, origin, trigger->conditions);
    progress_raise_fact(progress, FACT_TRIGGER, trigger,
                        can_hold ? OUTCOME_SUCCEEDED : OUTCOME_FAILED);
    progress_run_effects(progress, origin, trigger->else_effects);
    origin.is_repeatable &=
        !trigger->once_flag.scope && !progress_has_negation(trigger->conditions);
    if (can_hold)
        progress_run_effects(progress, origin, trigger->effects);
}

// A reference to a status or a field, such as `status` or `leaves`, brings it into play.
static void activate_scripts(Progress *progress, Site *site) {
    site->is_active = true;
    site->record = record_index_find(progress->world, site->definition);
    if (!site->record)
        return;
    if (record_index_has_type(site->record, "field") &&
        ((const FieldDefinition *)site->definition)->is_burning && site->origin.grid)
        progress_raise_fact(progress, FACT_FIRE, site->origin.grid->scope, 1);
    VEC_EACH (value, site->record->values) {
        const IndexedRecord *referenced =
            value->referenced_definition
                ? record_index_find(progress->world, value->referenced_definition)
                : nullptr;
        if (referenced && record_index_has_type(referenced, "status"))
            progress_add_site(progress, SITE_SCRIPTS, referenced->definition,
                              (Origin){.cell = NO_CELL});
        else if (referenced && record_index_has_type(referenced, "field"))
            progress_add_site(progress, SITE_SCRIPTS, referenced->definition, site->origin);
    }
}

static void evaluate_scripts(Progress *progress, Site *site) {
    if (!site->is_active)
        activate_scripts(progress, site);
    if (site->record)
        VEC_EACH (value, site->record->values)
            progress_run_effects(progress, site->origin, value->effects);
}

void progress_evaluate_site(Progress *progress, Site *site) {
    const SpawnDefinition *spawn = site->definition;
    switch (site->type) {
    case SITE_TILE:
        evaluate_tile(progress, site);
        break;
    case SITE_STAIRS:
        if (!site->is_active && progress_grid_is_reached(site->origin)) {
            site->is_active = true;
            progress_levels_take_stairs(progress, site->origin, site->definition);
        }
        break;
    case SITE_ITEM:
        if (progress_grid_is_touched(site->origin))
            progress_gain_items(progress, spawn, site->origin, spawn->item, spawn->amount.high);
        break;
    case SITE_NPC:
        if (progress_grid_is_touched(site->origin))
            evaluate_npc(progress, site->definition, site->origin);
        break;
    case SITE_MONSTER:
    case SITE_SUMMONED:
        evaluate_monster(progress, site);
        break;
    case SITE_TRIGGER:
        await_trigger(progress, site);
        break;
    case SITE_FIRED_TRIGGER:
        fire_trigger(progress, site->definition, site->origin);
        break;
    case SITE_SCRIPTS:
        evaluate_scripts(progress, site);
        break;
    case SITE_QUEST:
        progress_advance_quest(progress, site->definition);
        break;
    case SITE_GENERATED_LEVEL:
        if (!site->is_active)
            progress_levels_explore_generated(progress, site->definition);
        site->is_active = true;
        break;
    }
}
