#include "content/region_validator.h"

#include "base/count_of.h"
#include "content/record_parser.h"
#include "content/region_lists.h"
#include "definitions/level_graph.h"

typedef bool TilePredicate(const Region *region, const TileDefinition *tile);

bool region_validator_is_plain_door(const TileDefinition *tile) {
    return tile_opens_freely(tile) && !tile->is_walkable && !tile->disguise_code;
}

static bool is_door(const Region *, const TileDefinition *tile) {
    return region_validator_is_plain_door(tile);
}

static bool is_solid(const Region *, const TileDefinition *tile) {
    return !tile->is_walkable && !tile->opened_code && !tile->disguise_code;
}

static bool is_not_stairs(const Region *, const TileDefinition *tile) {
    return !tile->depth_delta;
}

static bool is_ground(const Region *, const TileDefinition *tile) {
    return tile->is_walkable && !tile->depth_delta;
}

static bool is_secret(const Region *region, const TileDefinition *tile) {
    return tile->disguise_code == region->palette.wall;
}

static bool is_stairs_up(const Region *, const TileDefinition *tile) {
    return tile->depth_delta < 0;
}

static bool is_stairs_down(const Region *, const TileDefinition *tile) {
    return tile->depth_delta > 0;
}

static bool is_water(const Region *region, const TileDefinition *tile) {
    const RegionPalette *palette = &region->palette;
    return !tile->depth_delta && !tile->opened_code && tile->code != palette->wall &&
           tile->code != palette->floor && tile->code != palette->bridge;
}

static void check_tile(LoadContext *context, const ParsedRecord *record, const char *key,
                       TileCode code, TilePredicate *predicate, const char *requirement) {
    const TileDefinition *tile = &context->world->definitions.tiles[code];
    if (tile->code && !predicate(record->definition, tile))
        load_context_add_fault(context, record_get_location(record, key),
                               "[%s]: the tile %s in %s must %s", record->heading, tile->id, key,
                               requirement);
}

static void check_palette(LoadContext *context, const ParsedRecord *record) {
    static const char solid[] = "not be walkable, a door or a secret";
    static const char ground[] = "be walkable, and not stairs";
    static const char scenery[] = "not be stairs";
    Region *region = record->definition;
    RegionPalette *palette = &region->palette;
    const struct {
        const char *key;
        TileList tiles;
        TilePredicate *predicate;
        const char *requirement;
    } rules[] = {
        {"tile.wall", {&palette->wall, 1, 1}, is_solid, solid},
        {"tile.pillar", {&palette->pillar, 1, 1}, is_solid, solid},
        {"tile.floor", {&palette->floor, 1, 1}, is_ground, ground},
        {"tile.bridge", {&palette->bridge, 1, 1}, is_ground, ground},
        {"tile.door", palette->doors, is_door, "be a closed door that needs no key"},
        {"tile.secret", palette->secrets, is_secret, "be a secret that seems the region's wall"},
        {"tile.stairs_up", palette->stairs_up, is_stairs_up, "have stairs = up"},
        {"tile.stairs_down", palette->stairs_down, is_stairs_down, "have stairs = down"},
        {"tile.water", palette->water, is_water,
         "not be stairs, a door, or the region's wall, floor or bridge"},
        {"tile.shallows", palette->shallows, is_not_stairs, scenery},
        {"tile.swamp", palette->swamps, is_not_stairs, scenery},
        {"tile.light", palette->lights, is_not_stairs, scenery},
    };
    for (int i = 0; i < COUNT_OF(rules); i++)
        VEC_EACH (code, rules[i].tiles)
            check_tile(context, record, rules[i].key, *code, rules[i].predicate,
                       rules[i].requirement);
    VEC_EACH (code, palette->doors) {
        TileCode opened_code = context->world->definitions.tiles[*code].opened_code;
        check_tile(context, record, "tile.door", opened_code, is_ground,
                   "be walkable, because the door opens to it");
    }
    VEC_EACH (entry, region->scatter.entries)
        check_tile(context, record, "scatter", ((const TileDefinition *)entry->definition)->code,
                   is_not_stairs, scenery);
}

static void add_default_stairs(LoadContext *context, const ParsedRecord *record, TileList *stairs,
                               TileCode code, int depth_delta) {
    const char *direction = depth_delta > 0 ? "down" : "up";
    if (stairs->count > 0)
        return;
    if (context->world->definitions.tiles[code].depth_delta == depth_delta)
        VEC_PUSH(*stairs, code);
    else
        load_context_add_fault(context, record->location,
                               "[%s] needs tile.stairs_%s, because %c is not the code of stairs %s",
                               record->heading, direction, code, direction);
}

void region_validator_check_record(LoadContext *context, const ParsedRecord *record) {
    Region *region = record->definition;
    check_palette(context, record);
    add_default_stairs(context, record, &region->palette.stairs_up, '<', -1);
    add_default_stairs(context, record, &region->palette.stairs_down, '>', 1);
    int total_weight = 0;
    for (GeneratorType type = 0; type < GENERATOR_COUNT; type++)
        total_weight += region->generator_weights[type];
    if (total_weight == 0)
        load_context_add_fault(context, record_get_location(record, "generator"),
                               "[%s] needs a value for generator", record->heading);
    if (region->generator_weights[GENERATOR_ISLANDS] && region->palette.water.count == 0)
        load_context_add_fault(context, record->location,
                               "[%s] needs tile.water, because its generator is islands",
                               record->heading);
}

// Returns the reason why `key` has no effect in `record`, or null.
static const char *explain_unused_key(LoadContext *context, const ParsedRecord *record,
                                      const char *key) {
    // The first key needs one of the others.
    static const char *const dependencies[][3] = {
        {"group_count", "groups"},           {"scatter_count", "scatter"},
        {"vault_count", "vaults"},           {"swamp_count", "tile.swamp"},
        {"light_count", "tile.light"},       {"shortcut_count", "tile.secret"},
        {"tile.bridge", "tile.water"},       {"pool_count", "tile.water", "tile.shallows"},
        {"rooms.door_percent", "tile.door"}, {"fortress.door_percent", "tile.door"},
    };
    const Region *region = record->definition;
    for (GeneratorType type = 0; type < GENERATOR_COUNT; type++) {
        const char *word = region_generator_words[type];
        if (!region->generator_weights[type] && strncmp(key, word, strlen(word)) == 0)
            return load_context_format_text(context, "generator does not name %s", word);
    }
    for (int i = 0; i < COUNT_OF(dependencies); i++) {
        const char *const *keys = dependencies[i];
        if (strcmp(key, keys[0]) == 0 && !record_has_value(context, record, "", keys[1]) &&
            !(keys[2] && record_has_value(context, record, "", keys[2])))
            return load_context_format_text(context, "the region has no %s", keys[1]);
    }
    return nullptr;
}

void region_validator_report_unused_keys(LoadContext *context, const ParsedRecord *record) {
    VEC_EACH (entry, record->entries) {
        const char *reason =
            *entry->value ? explain_unused_key(context, record, entry->key) : nullptr;
        if (reason)
            load_context_add_problem(context, entry->location, "[%s]: %s has no effect: %s",
                                     record->heading, entry->key, reason);
    }
}

static void check_vault_size(LoadContext *context, const ParsedRecord *record, const char *key,
                             const Vault *vault, int available_width) {
    int max_width = max_int(0, available_width - 2 * VAULT_MARGIN);
    int max_height = ((const Region *)record->definition)->height - 2 * VAULT_MARGIN;
    if (vault->grid.width > max_width || vault->grid.height > max_height)
        load_context_add_fault(context, record_get_location(record, key),
                               "the vault %s is %d by %d, but [%s] has room for %d by %d",
                               vault->id, vault->grid.width, vault->grid.height, record->heading,
                               max_width, max_height);
}

static void check_vaults(LoadContext *context, const ParsedRecord *record) {
    const Region *region = record->definition;
    VEC_EACH (entry, region->vaults.entries) {
        const Vault *vault = entry->definition;
        check_vault_size(context, record, "vaults", vault, region->width);
        if (vault->grid.linked_stairs.count > 0)
            load_context_add_fault(context, record_get_location(record, "vaults"),
                                   "the vault %s has stairs, so it belongs in required_vaults",
                                   vault->id);
    }
    VEC_EACH (required, region->required_vaults) {
        check_vault_size(context, record, "required_vaults", required->vault,
                         region_get_vault_column_width(region, required->depth));
        if (level_graph_find_authored(
                context->world,
                level_key_make(level_key_get_branch(region->keys.low), required->depth)))
            load_context_add_fault(context, record_get_location(record, "required_vaults"),
                                   "the vault %s cannot be at depth %d, where a level file has the "
                                   "level",
                                   required->vault->id, required->depth);
    }
}

void region_validator_check_placement(LoadContext *context, const ParsedRecord *record) {
    const Region *region = record->definition;
    for (const Region *other = context->world->regions.items; other < region; other++)
        if (other->keys.low <= region->keys.high && region->keys.low <= other->keys.high)
            load_context_add_fault(
                context, record_get_location(record, "depths"),
                "[%s] overlaps [region.%s], which has depths %d-%d of the branch", record->heading,
                other->id, other->depths.low, other->depths.high);
    check_vaults(context, record);
}

void region_validator_report_unused_vaults(LoadContext *context) {
    const World *world = context->world;
    VEC_EACH (vault, world->vaults)
        if (!world_is_used_by_region(world, vault))
            load_context_add_note(context, source_location_find_level(world, &vault->grid),
                                  "the vault %s has no effect: no region places it", vault->id);
}
