#include "content/level_linker.h"

#include "content/token_parser.h"
#include "definitions/level_graph.h"
#include "definitions/random.h"

static constexpr int MAX_BRANCHES = 100;
static constexpr int MAX_LINKED_STAIRS = 2000;
// Leaves most of the smallest generated level free.
static constexpr int MAX_GENERATED_LINKS_PER_LEVEL = 20;

typedef VEC(SourceFileLocation) LocationList;

// Stored levels are keyed by the number, so it depends on nothing but `id`.
static int compute_branch_number(const char *id) {
    if (strcmp(id, MAIN_BRANCH_ID) == 0)
        return 0;
    return 1 + (int)(random_mix_text(0, id) % BRANCH_MAX_NUMBER);
}

bool level_linker_register_branch(LoadContext *context, SourceFileLocation location, const char *id,
                                  int *number) {
    World *world = context->world;
    id = load_context_copy_lowercase(context, id);
    if (!token_validate_id(context, location, id))
        return false;
    if (world->branches.count == 0)
        VEC_PUSH(world->branches, (Branch){MAIN_BRANCH_ID, 0});
    *number = compute_branch_number(id);
    VEC_EACH (branch, world->branches) {
        if (branch->number != *number)
            continue;
        if (strcmp(branch->id, id) == 0)
            return true;
        load_context_add_fault(context, location,
                               "the branch ids %s and %s have the same hash, which keys their "
                               "stored levels; rename the newer branch",
                               branch->id, id);
        return false;
    }
    if (world->branches.count == MAX_BRANCHES) {
        load_context_add_fault(context, location, "a world has at most %d branches", MAX_BRANCHES);
        return false;
    }
    VEC_PUSH(world->branches,
             (Branch){load_context_retain_block(context, alloc_string(id)), *number});
    return true;
}

const char *level_linker_format_id(LoadContext *context, LevelKey key) {
    Buffer id = {};
    level_graph_append_id(context->world, key, &id);
    const char *text = load_context_format_text(context, "%s", buffer_get_text(&id));
    buffer_free(&id);
    return text;
}

static void resolve_destinations(LoadContext *context) {
    VEC_EACH (reference, context->stairs_references) {
        reference->stairs->destination =
            level_graph_find_level(context->world, reference->destination_id);
        if (reference->stairs->destination == LEVEL_KEY_NONE)
            load_context_add_fault(context, reference->location,
                                   "there is no level \"%s\"; expected DEPTH, BRANCH.DEPTH or the "
                                   "id of a level",
                                   reference->destination_id);
    }
}

static bool has_link(const World *world, LevelKey origin, LevelKey destination,
                     const char *pair_name) {
    VEC_EACH (link, world->links)
        if (link->origin == origin && link->destination == destination &&
            strcmp(link->pair_name, pair_name) == 0)
            return true;
    return false;
}

static SourceFileLocation find_legend_location(const LoadContext *context,
                                               const LinkedStairs *stairs) {
    const StairsReference *reference = context->stairs_references.items;
    while (reference->stairs != stairs)
        reference++;
    return reference->location;
}

// `grid` is the level `origin`, or a vault on it. Appends the location of each new link.
static void add_drawn_links(LoadContext *context, const LevelTemplate *grid, LevelKey origin,
                            LocationList *locations) {
    World *world = context->world;
    VEC_EACH (stairs, grid->linked_stairs) {
        SourceFileLocation location = find_legend_location(context, stairs);
        TileCode code = *level_template_get_tile(grid, stairs->position);
        if (stairs->destination == origin) {
            load_context_add_fault(context, location, "these stairs lead to their own level, %s",
                                   level_linker_format_id(context, origin));
        } else if (world->links.count == MAX_LINKED_STAIRS) {
            load_context_add_fault(context, location, "a world has at most %d linked stairs",
                                   MAX_LINKED_STAIRS);
        } else if (!has_link(world, origin, stairs->destination, stairs->pair_name)) {
            VEC_PUSH(world->links,
                     (StairsLink){LINK_DRAWN, origin, stairs->destination, stairs->pair_name,
                                  world->definitions.tiles[code].depth_delta});
            VEC_PUSH(*locations, location);
        }
    }
}

// Whether the level `key` has plain stairs in this direction that lead nowhere.
static bool has_spare_stairs(const World *world, LevelKey key, int depth_delta) {
    if (level_graph_follow_plain_stairs(world, key, depth_delta).key != LEVEL_KEY_NONE)
        return false;
    const LevelTemplate *template = level_graph_find_authored(world, key);
    return !template ||
           level_template_has_plain_stairs(template, world->definitions.tiles, depth_delta);
}

static int count_generated_links(const World *world, LevelKey origin) {
    int count = 0;
    VEC_EACH (link, world->links)
        count += link->type == LINK_GENERATED && link->origin == origin;
    return count;
}

// Adds the other half of `link`, unless a grid has it.
static void add_return_link(LoadContext *context, StairsLink link, SourceFileLocation location) {
    World *world = context->world;
    StairsLink back = {LINK_PLAIN, link.destination, link.origin, link.pair_name,
                       -link.depth_delta};
    if (has_link(world, back.origin, back.destination, back.pair_name))
        return;
    if (!has_spare_stairs(world, back.origin, back.depth_delta))
        back.type = LINK_GENERATED;

    if (back.type == LINK_GENERATED && level_graph_find_authored(world, back.origin))
        load_context_add_fault(context, location,
                               "level %s has no stairs that pair with these; give it stairs with "
                               "legend|SYMBOL|stairs|%s%s%s",
                               level_linker_format_id(context, back.origin),
                               level_linker_format_id(context, back.destination),
                               *back.pair_name ? "|" : "", back.pair_name);
    else if (count_generated_links(world, back.origin) == MAX_GENERATED_LINKS_PER_LEVEL)
        load_context_add_fault(context, location,
                               "at most %d linked stairs can lead to one generated level",
                               MAX_GENERATED_LINKS_PER_LEVEL);
    else
        VEC_PUSH(world->links, back);
}

static void check_level_references(LoadContext *context) {
    const World *world = context->world;
    VEC_EACH (reference, context->level_references)
        if (level_graph_find_level(world, reference->id) == LEVEL_KEY_NONE)
            load_context_add_fault(context, reference->location,
                                   "\"to %s\": after \"to\" comes below, above or the id of "
                                   "a level",
                                   reference->id);
}

void level_linker_link_stairs(LoadContext *context) {
    World *world = context->world;
    int main_number = 0;
    if (!level_linker_register_branch(context, (SourceFileLocation){context->name, 0},
                                      MAIN_BRANCH_ID, &main_number) ||
        level_key_get_branch(world->levels.items[0].key) != main_number)
        load_context_add_fault(context, source_location_find_level(world, world->levels.items),
                               "heroes start on the main branch, which needs a level whose header "
                               "names no branch");
    resolve_destinations(context);
    // A level file lacks the levels that the built-in records name.
    if (!context->loaded->uses_builtin_records)
        check_level_references(context);
    if (context->faults.count > 0)
        return;

    LocationList locations = {};
    VEC_EACH (template, world->levels)
        add_drawn_links(context, template, template->key, &locations);
    VEC_EACH (region, world->regions)
        VEC_EACH (required, region->required_vaults)
            add_drawn_links(context, &required->vault->grid,
                            level_key_make(level_key_get_branch(region->keys.low), required->depth),
                            &locations);
    for (int i = 0; i < locations.count; i++)
        add_return_link(context, world->links.items[i], locations.items[i]);
    VEC_FREE(locations);
}
