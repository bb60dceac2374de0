#include "content/region_builder.h"

#include <ctype.h>

#include "content/level_linker.h"
#include "content/record_parser.h"
#include "content/region_lists.h"
#include "content/region_validator.h"
#include "definitions/level_graph.h"

static constexpr int MAX_REGIONS = 500;

// The endless levels of every world depend on these values.
Region region_builder_make_default(const char *id) {
    return (Region){
        .id = id,
        .branch_id = MAIN_BRANCH_ID,
        .parameters = {.rooms = {.loop_percent = 22, .door_percent = 55},
                       .caves = {.wall_percent = {48, 52}},
                       .maze = {.loop_percent = 60, .chamber_count = {6, 10}},
                       .fortress = {.room_size = 4, .loop_percent = 40, .door_percent = 80},
                       .tunnels = {.floor_percent = 25, .turn_percent = 25},
                       .islands = {.radius = {4, 8}, .loop_percent = 35},
                       .halls = {.pillar_spacing = {3, 5}, .ruin_percent = 15}},
        .width = 120,
        .height = 60,
        .palette = {.wall = WALL_CODE, .floor = FLOOR_CODE},
        .pool_count = {2, 6},
        .swamp_count = {1, 4},
        .light_count = {10, 20},
        .shortcut_count = {4, 4},
        .gold_count = {12, 12},
        .monsters.count = {26, 26},
        .groups.count = {3, 3},
        .items.count = {12, 12},
        .scatter.count = {10, 10},
        .vaults.count = {1, 2},
    };
}

// A region without a table of monsters or items uses the `depths` and `frequency` of their records.
static void add_default_tables(const World *world, Region *region) {
    region->monsters.uses_nearest_depth = region->monsters.entries.count == 0;
    VEC_EACH (monster, world->monsters)
        if (region->monsters.uses_nearest_depth && monster->spawn_weight)
            VEC_PUSH(region->monsters.entries,
                     (WeightedEntry){monster, monster->spawn_weight, monster->depth_range});
    region->items.uses_nearest_depth = region->items.entries.count == 0;
    VEC_EACH (item, world->definitions.items)
        if (region->items.uses_nearest_depth && item->spawn_weight)
            VEC_PUSH(region->items.entries,
                     (WeightedEntry){item, item->spawn_weight, item->depth_range});
}

// The endless region has no record, so it selects its tiles by their properties.
static void add_to_endless_palette(RegionPalette *palette, const TileDefinition *tile) {
    if (!ispunct(tile->code) || tile->is_hazard || tile->enter_effects.count ||
        tile->bump_effects.count)
        return;
    if (tile->depth_delta)
        VEC_PUSH(*(tile->depth_delta < 0 ? &palette->stairs_up : &palette->stairs_down),
                 tile->code);
    if (region_validator_is_plain_door(tile))
        VEC_PUSH(palette->doors, tile->code);
    if (tile->disguise_code == WALL_CODE)
        VEC_PUSH(palette->secrets, tile->code);
    if (tile->is_opaque || tile->depth_delta || tile->opened_code || tile->closed_code ||
        tile->disguise_code)
        return;
    if (tile->light_radius)
        VEC_PUSH(palette->lights, tile->code);
    else if (!tile->is_walkable)
        VEC_PUSH(palette->water, tile->code);
    if (tile->is_walkable && tile->move_cost >= 2)
        VEC_PUSH(*(tile->move_cost == 2 ? &palette->shallows : &palette->swamps), tile->code);
}

// The endless region starts below every other level of the main branch.
static void add_endless_region(World *world) {
    LevelKey first_key = 0;
    VEC_EACH (template, world->levels)
        if (template->key <= LEVEL_MAX_DEPTH)
            first_key = max_int(first_key, template->key + 1);
    VEC_EACH (region, world->regions)
        if (region->keys.high <= LEVEL_MAX_DEPTH)
            first_key = max_int(first_key, region->keys.high + 1);
    if (first_key > LEVEL_MAX_DEPTH)
        return;

    Region region = region_builder_make_default("");
    region.depths = region.keys = (IntRange){first_key, LEVEL_MAX_DEPTH};
    region.name = world->rooms_name;
    region.generator_names[GENERATOR_CAVES] = world->caves_name;
    region.generator_weights[GENERATOR_ROOMS] = region.generator_weights[GENERATOR_CAVES] = 50;
    region.mist_percent = 20;
    region.monster_bonus_per_depth = 6;
    for (int code = 0; code < TILE_CODE_COUNT; code++)
        add_to_endless_palette(&region.palette, &world->definitions.tiles[code]);
    add_default_tables(world, &region);
    VEC_PUSH(world->regions, region);
}

static void parse_deferred_list(LoadContext *context, const ParsedRecord *record, const char *key,
                                ListParser *parse, void *address) {
    const RecordEntry *entry = record_find_entry(record, key);
    if (entry)
        parse(context, record, entry, address);
}

static void complete_region(LoadContext *context, Region *region) {
    const ParsedRecord *record = record_find_by_definition(&context->records, region);
    int branch_number = 0;
    if (region - context->world->regions.items == MAX_REGIONS) {
        load_context_add_fault(context, record->location, "a world has at most %d regions",
                               MAX_REGIONS);
        return;
    }
    if (!level_linker_register_branch(context, record_get_location(record, "branch"),
                                      region->branch_id, &branch_number))
        return;
    region->keys = (IntRange){level_key_make(branch_number, region->depths.low),
                              level_key_make(branch_number, region->depths.high)};
    add_default_tables(context->world, region);
    parse_deferred_list(context, record, "vaults", region_lists_parse_vaults, &region->vaults);
    parse_deferred_list(context, record, "required_vaults", region_lists_parse_required_vaults,
                        region);
    region_validator_check_placement(context, record);
}

void region_builder_complete_all(LoadContext *context) {
    World *world = context->world;
    VEC_EACH (region, world->regions)
        complete_region(context, region);
    // This may move the regions, so their records must not be used afterwards.
    if (world->is_endless)
        add_endless_region(world);
}

void region_builder_discard_all(World *world) {
    VEC_EACH (region, world->regions)
        region_free(region);
    VEC_FREE(world->regions);
    world->is_endless = false;
}
