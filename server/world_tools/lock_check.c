#include "world_tools/lock_check.h"

#include "world_tools/progress_grid.h"
#include "world_tools/progress_sites.h"
#include "world_tools/progress_solver.h"

// Counting the keys of one door solves the whole world again.
static constexpr int MAX_COUNTED_DOORS = 100;

static SourceFileLocation find_lock_location(const World *world, const Site *lock) {
    return source_location_find_row(world, lock->origin.grid->template, lock->origin.cell.y);
}

bool lock_check_open_keyless(Progress *progress, ProblemReport *report) {
    VEC_EACH (site, progress->sites) {
        Site *lock = *site;
        if (!progress_is_closed_lock(lock))
            continue;
        const TileDefinition *tile = lock->definition;
        problem_report_add(
            report, find_lock_location(progress->world, lock),
            "the lock \"%s\" in cell %d needs the key \"%s\", which %s", tile->id,
            lock->origin.cell.x + 1, tile->key_item->id,
            progress_get_item_fact(progress, FACT_ITEM_POSSIBLE, tile->key_item)
                ? "only some heroes can get first: it is left to a region's tables or to one class"
                : "no hero can get first");
        lock->is_active = true;
        progress_grid_add_tile(progress, lock->origin,
                               &progress->world->definitions.tiles[tile->opened_code]);
        return true;
    }
    return false;
}

// A container also consumes a key, but nothing requires that a hero can open every one.
static bool is_counted_door(const Progress *progress, const Site *site) {
    const TileDefinition *tile = site->definition;
    return site->type == SITE_TILE && tile->key_item && site->origin.cell.x >= 0 &&
           site->origin.grid->is_certain &&
           progress->world->definitions.tiles[tile->opened_code].is_walkable;
}

static bool is_key_consumed(const World *world, const ItemDefinition *key) {
    for (int code = 0; code < TILE_CODE_COUNT; code++)
        if (world->definitions.tiles[code].key_item == key &&
            !world->definitions.tiles[code].keeps_key)
            return true;
    return false;
}

// Returns whether it has reported `door`.
static bool check_key_count(const World *world, const Site *door, ProblemReport *report) {
    const TileDefinition *tile = door->definition;
    Progress held = {world, door->origin.grid->template, .held_cell = door->origin.cell};
    progress_start(&held);
    progress_solve(&held);
    int spent_count = progress_get_item_fact(&held, FACT_ITEM_SPENT, tile->key_item);
    bool is_touched = false;
    VEC_EACH (site, held.sites)
        is_touched |= progress_is_held(&held, *site) && progress_is_closed_lock(*site);
    bool is_short = is_touched && spent_count > 0 && progress_count_spare_keys(&held, door) < 1;
    if (is_short)
        problem_report_add(report, find_lock_location(world, door),
                           "the lock \"%s\" in cell %d needs the key \"%s\", but a hero can first "
                           "spend every such key (%d) on other locks",
                           tile->id, door->origin.cell.x + 1, tile->key_item->id, spent_count);
    progress_free(&held);
    return is_short;
}

void lock_check_key_counts(const Progress *progress, ProblemReport *report) {
    FactTable reported_keys = {};
    int door_count = 0;
    VEC_EACH (site, progress->sites) {
        if (!is_counted_door(progress, *site))
            continue;
        FactKey key = {.subject = ((const TileDefinition *)(*site)->definition)->key_item};
        if (is_key_consumed(progress->world, key.subject) && !fact_table_get(&reported_keys, key) &&
            ++door_count <= MAX_COUNTED_DOORS && check_key_count(progress->world, *site, report))
            fact_table_raise(&reported_keys, key, 1);
    }
    fact_table_free(&reported_keys);
}
