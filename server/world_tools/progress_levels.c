#include "world_tools/progress_levels.h"

#include "definitions/level_graph.h"
#include "world_tools/progress_grid.h"

static const LevelTemplate empty_template = {};

static bool is_required(const World *world, const Vault *vault) {
    VEC_EACH (region, world->regions)
        VEC_EACH (required, region->required_vaults)
            if (required->vault == vault)
                return true;
    return false;
}

static int compare_levels(const void *a, const void *b) {
    return ((const ProgressLevel *)a)->keys.low - ((const ProgressLevel *)b)->keys.low;
}

// An authored level within the region's keys splits them.
static void add_generated_levels(Progress *progress, const Region *region) {
    LevelKey first_key = region->keys.low;
    VEC_EACH (template, progress->world->levels) {
        if (template->key < first_key || template->key > region->keys.high)
            continue;
        if (template->key > first_key)
            VEC_PUSH(progress->levels, (ProgressLevel){.keys = {first_key, template->key - 1}});
        first_key = template->key + 1;
    }
    if (first_key <= region->keys.high)
        VEC_PUSH(progress->levels, (ProgressLevel){.keys = {first_key, region->keys.high}});
}

void progress_levels_init(Progress *progress) {
    const World *world = progress->world;
    VEC_EACH (template, world->levels)
        VEC_PUSH(progress->grids, (ProgressGrid){template, .scope = template, .is_certain = true});
    VEC_EACH (vault, world->vaults)
        VEC_PUSH(progress->grids, (ProgressGrid){&vault->grid, vault, &empty_template,
                                                 .is_certain = is_required(world, vault)});
    VEC_PUSH(progress->grids, (ProgressGrid){&empty_template, .scope = &empty_template});

    for (int i = 0; i < world->levels.count; i++) {
        LevelKey key = world->levels.items[i].key;
        VEC_PUSH(progress->levels, (ProgressLevel){{key, key}, .grid = &progress->grids.items[i]});
    }
    VEC_EACH (region, world->regions)
        add_generated_levels(progress, region);
    VEC_SORT(progress->levels, compare_levels);
}

void progress_levels_enter(Progress *progress, ProgressLevel *level, Point cell) {
    if (level->is_sealed)
        return;
    level->is_reached = true;
    if (level->grid)
        progress_grid_enter(progress, level->grid, cell);
    else
        progress_add_site(progress, SITE_GENERATED_LEVEL, level, (Origin){.cell = NO_CELL});
}

static bool has_key(const ProgressLevel *level, LevelKey key) {
    return key >= level->keys.low && key <= level->keys.high;
}

static void arrive_by_stairs(Progress *progress, LevelKey origin, StairsTarget target,
                             int depth_delta) {
    VEC_EACH (level, progress->levels)
        if (has_key(level, target.key))
            progress_levels_enter(progress, level,
                                  level->grid
                                      ? level_graph_find_arrival(level->grid->template, origin,
                                                                 target.pair_name, depth_delta)
                                      : NO_CELL);
}

static void follow_link(Progress *progress, const StairsLink *link) {
    arrive_by_stairs(progress, link->origin, (StairsTarget){link->destination, link->pair_name},
                     link->depth_delta);
}

void progress_levels_take_stairs(Progress *progress, Origin origin, const TileDefinition *stairs) {
    const World *world = progress->world;
    const LevelTemplate *template = origin.grid->template;
    if (!origin.grid->vault) {
        arrive_by_stairs(
            progress, template->key,
            level_graph_follow_stairs(world, template, origin.cell, stairs->depth_delta),
            stairs->depth_delta);
        return;
    }
    const LinkedStairs *linked = level_template_find_stairs(template, origin.cell);
    VEC_EACH (link, world->links)
        if (linked && link->type == LINK_DRAWN && link->destination == linked->destination &&
            strcmp(link->pair_name, linked->pair_name) == 0 &&
            level_graph_find_region(world, link->origin))
            follow_link(progress, link);
}

void progress_levels_teleport(Progress *progress, const ProgressGrid *origin,
                              const Effect *effect) {
    const World *world = progress->world;
    if (!effect->level_id && origin->scope == &empty_template)
        return; // a generated level has stairs to the levels above and below it
    LevelKey key = effect->level_id ? level_graph_find_level(world, effect->level_id)
                                    : level_graph_follow_plain_stairs(world, origin->template->key,
                                                                      effect->depth_delta)
                                          .key;
    VEC_EACH (level, progress->levels) {
        if (!has_key(level, key))
            continue;
        Point cell = level->grid ? level->grid->template->start_position : NO_CELL;
        if (level->grid && effect->marker && effect->subject < EFFECT_ON_FOES) {
            MarkerSpan markers = level_template_find_markers(level->grid->template, effect->marker);
            progress_raise_fact(progress, FACT_MARKER_EFFECT, effect,
                                markers.count ? OUTCOME_SUCCEEDED : OUTCOME_FAILED);
            cell = markers.count ? markers.items->position : cell;
        }
        progress_levels_enter(progress, level, cell);
    }
}

static void enter_vault(Progress *progress, const Vault *vault) {
    VEC_EACH (grid, progress->grids)
        if (grid->vault == vault)
            progress_grid_enter_vault(progress, grid);
}

static void add_region_contents(Progress *progress, const ProgressLevel *level) {
    const Region *region = level_graph_find_region(progress->world, level->keys.low);
    Origin origin = {&progress->grids.items[progress->grids.count - 1], .cell = NO_CELL};
    progress_grid_enter(progress, origin.grid, NO_CELL);
    progress_gain_items(progress, region, origin,
                        &progress->world->definitions.items.items[ITEM_GOLD], 1);
    VEC_EACH (entry, region->items.entries)
        progress_gain_items(progress, entry, origin, entry->definition, 1);
    VEC_EACH (entry, region->monsters.entries)
        progress_add_site(progress, SITE_MONSTER, entry->definition, origin);
    VEC_EACH (entry, region->groups.entries)
        VEC_EACH (member, ((const MonsterGroup *)entry->definition)->members)
            progress_add_site(progress, SITE_MONSTER, member->monster, origin);
    VEC_EACH (entry, region->scatter.entries)
        progress_add_site(progress, SITE_TILE, entry->definition, origin);
    VEC_EACH (entry, region->vaults.entries)
        enter_vault(progress, entry->definition);
    VEC_EACH (required, region->required_vaults)
        if (has_key(level, level_key_make(level_key_get_branch(level->keys.low), required->depth)))
            enter_vault(progress, required->vault);
}

void progress_levels_explore_generated(Progress *progress, const ProgressLevel *level) {
    const World *world = progress->world;
    add_region_contents(progress, level);
    for (int depth_delta = -1; depth_delta <= 1; depth_delta += 2) {
        LevelKey key = depth_delta > 0 ? level->keys.high : level->keys.low;
        arrive_by_stairs(progress, key, level_graph_follow_plain_stairs(world, key, depth_delta),
                         depth_delta);
    }
    // Drawn stairs are in a vault, and are taken when a hero reaches them there.
    VEC_EACH (link, world->links)
        if (has_key(level, link->origin) && link->type != LINK_DRAWN)
            follow_link(progress, link);
}
