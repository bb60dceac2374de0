// Copies vaults into a level, rotated and mirrored at random.
#include "game/mapgen/generator_internal.h"

// Their combinations are the eight symmetries of a square.
enum { MIRROR_X = 1, MIRROR_Y = 2, TRANSPOSE = 4, ORIENTATION_COUNT = 8 };

typedef struct {
    const Vault *vault;
    int orientation;
    Point origin, size; // of the bounding box in the level
} Placement;

typedef VEC(Placement) PlacementList;

static Point transform_cell(const Placement *placement, Point cell) {
    if (placement->orientation & TRANSPOSE)
        cell = (Point){cell.y, cell.x};
    if (placement->orientation & MIRROR_X)
        cell.x = placement->size.x - 1 - cell.x;
    if (placement->orientation & MIRROR_Y)
        cell.y = placement->size.y - 1 - cell.y;
    return (Point){placement->origin.x + cell.x, placement->origin.y + cell.y};
}

// Returns a random placement within the columns `x_range`, in which the vault must fit as drawn.
static Placement roll_placement(GeneratorState *generator, const Vault *vault, IntRange x_range) {
    Point low = {x_range.low + VAULT_MARGIN, VAULT_MARGIN};
    Point end = {x_range.high + 1 - VAULT_MARGIN, generator->height - VAULT_MARGIN};
    Placement placement = {vault, .size = {vault->grid.width, vault->grid.height}};
    bool can_transpose = vault->grid.height <= end.x - low.x && vault->grid.width <= end.y - low.y;
    if (!vault->is_fixed)
        placement.orientation =
            rng_roll_below(&generator->rng, can_transpose ? ORIENTATION_COUNT : TRANSPOSE);
    if (placement.orientation & TRANSPOSE)
        placement.size = (Point){vault->grid.height, vault->grid.width};
    placement.origin = generator_roll_cell_between(
        generator, low, (Point){end.x - placement.size.x, end.y - placement.size.y});
    return placement;
}

static bool is_too_close(const Placement *a, const Placement *b) {
    return a->origin.x < b->origin.x + b->size.x + VAULT_MARGIN &&
           b->origin.x < a->origin.x + a->size.x + VAULT_MARGIN &&
           a->origin.y < b->origin.y + b->size.y + VAULT_MARGIN &&
           b->origin.y < a->origin.y + a->size.y + VAULT_MARGIN;
}

// A vault's walls, floor and secret doors take on the look of the region.
static TileCode apply_palette(GeneratorState *generator, TileCode code) {
    const TileList *secrets = &generator->region->palette.secrets;
    if (code == WALL_CODE)
        return generator->wall_code;
    if (code == FLOOR_CODE)
        return generator->floor_code;
    if (generator->world->definitions.tiles[code].disguise_code == WALL_CODE &&
        generator->wall_code != WALL_CODE && secrets->count > 0)
        return generator_pick_tile(generator, secrets);
    return code;
}

static void copy_spawn(GeneratorState *generator, const Placement *placement,
                       SpawnDefinition spawn) {
    spawn.position = transform_cell(placement, spawn.position);
    if (spawn.type == SPAWN_MONSTER && !spawn.monster)
        spawn.monster = generator_draw_entry(generator, &generator->region->monsters);
    if (spawn.type == SPAWN_ITEM && !spawn.item)
        spawn.item = generator_draw_entry(generator, &generator->region->items);
    if (!spawn.monster && !spawn.item && !spawn.npc)
        spawn.type = SPAWN_MARKER;
    if (spawn.type != SPAWN_MARKER || spawn.marker)
        generator_add_spawn(generator, spawn);
}

static void copy_vault(GeneratorState *generator, const Placement *placement) {
    const LevelTemplate *grid = &placement->vault->grid;
    for (int i = 0; i < grid->width * grid->height; i++) {
        if (!grid->tiles[i])
            continue;
        Point cell = transform_cell(placement, (Point){i % grid->width, i / grid->width});
        *generator_get_tile(generator, cell) = apply_palette(generator, grid->tiles[i]);
        generator->is_vault[generator_cell_to_index(generator, cell)] = true;
    }
    VEC_EACH (spawn, grid->spawns)
        copy_spawn(generator, placement, *spawn);
    VEC_EACH (stairs, grid->linked_stairs)
        VEC_PUSH(generator->level_template.linked_stairs,
                 (LinkedStairs){transform_cell(placement, stairs->position), stairs->destination,
                                stairs->pair_name});
    // generator_connect_components() joins these cells to the rest of the level.
    VEC_EACH (approach, placement->vault->approaches)
        generator_carve_cell(generator, transform_cell(placement, *approach));
}

// Each gets a column of its own, so that all of them fit.
static void add_required_vaults(GeneratorState *generator, PlacementList *placements) {
    int depth = generator->level_template.depth;
    int column_width = region_get_vault_column_width(generator->region, depth);
    VEC_EACH (required, generator->region->required_vaults) {
        if (required->depth != depth)
            continue;
        int x = placements->count * column_width;
        Placement placement =
            roll_placement(generator, required->vault, (IntRange){x, x + column_width - 1});
        VEC_PUSH(*placements, placement);
    }
}

// A level has a vault at most once, because two copies would share their markers.
static bool try_add_optional_vault(GeneratorState *generator, PlacementList *placements) {
    const Vault *vault = generator_draw_entry(generator, &generator->region->vaults);
    if (!vault)
        return false;
    Placement placement = roll_placement(generator, vault, (IntRange){0, generator->width - 1});
    VEC_EACH (other, *placements)
        if (other->vault == vault || is_too_close(other, &placement))
            return false;
    VEC_PUSH(*placements, placement);
    return true;
}

void generator_place_vaults(GeneratorState *generator) {
    PlacementList placements = {};
    add_required_vaults(generator, &placements);
    for (int i = generator_roll_draw_count(generator, &generator->region->vaults); i > 0; i--)
        for (int attempt = 0; attempt < MAX_PLACEMENT_ATTEMPTS; attempt++)
            if (try_add_optional_vault(generator, &placements))
                break;
    VEC_EACH (placement, placements)
        copy_vault(generator, placement);
    VEC_FREE(placements);
}
