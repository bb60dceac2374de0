#include "definitions/level_graph.h"

#include <ctype.h>
#include <limits.h>
#include <strings.h>

static int compare_key_with_level(const void *key, const void *template) {
    return *(const LevelKey *)key - ((const LevelTemplate *)template)->key;
}

const LevelTemplate *level_graph_find_authored(const World *world, LevelKey key) {
    if (world->levels.count == 0)
        return nullptr;
    return bsearch(&key, world->levels.items, (size_t)world->levels.count, sizeof(LevelTemplate),
                   compare_key_with_level);
}

const Region *level_graph_find_region(const World *world, LevelKey key) {
    VEC_EACH (region, world->regions)
        if (key >= region->keys.low && key <= region->keys.high)
            return level_graph_find_authored(world, key) ? nullptr : region;
    return nullptr;
}

bool level_graph_has_level(const World *world, LevelKey key) {
    return level_graph_find_authored(world, key) || level_graph_find_region(world, key);
}

// Returns LEVEL_KEY_NONE unless `text` is a depth at which the branch has a level.
static LevelKey find_level_at_depth(const World *world, int branch_number, const char *text) {
    char *end = nullptr;
    long depth = strtol(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || depth > LEVEL_MAX_DEPTH)
        return LEVEL_KEY_NONE;
    LevelKey key = level_key_make(branch_number, (int)depth);
    return level_graph_has_level(world, key) ? key : LEVEL_KEY_NONE;
}

LevelKey level_graph_find_level(const World *world, const char *id) {
    VEC_EACH (template, world->levels)
        if (template->id && strcasecmp(template->id, id) == 0)
            return template->key;
    VEC_EACH (branch, world->branches) {
        size_t length = strlen(branch->id);
        if (strncasecmp(id, branch->id, length) == 0 && id[length] == '.')
            return find_level_at_depth(world, branch->number, id + length + 1);
    }
    return find_level_at_depth(world, 0, id);
}

// Returns -1 if the world lacks the branch of `key`.
static int find_branch_index(const World *world, LevelKey key) {
    int index = world->branches.count - 1;
    while (index >= 0 && world->branches.items[index].number != level_key_get_branch(key))
        index--;
    return index;
}

void level_graph_append_id(const World *world, LevelKey key, Buffer *out) {
    int branch_index = find_branch_index(world, key);
    if (branch_index > 0)
        buffer_format(out, "%s.", world->branches.items[branch_index].id);
    buffer_format(out, "%d", level_key_get_depth(key));
}

// Replaces `*nearest` with `candidate` if that is the nearer level beyond `key` on its branch.
static void keep_nearest(LevelKey *nearest, LevelKey key, int depth_delta, LevelKey candidate) {
    if (level_key_get_branch(candidate) == level_key_get_branch(key) &&
        sign_int(candidate - key) == depth_delta &&
        (*nearest == LEVEL_KEY_NONE || abs(candidate - key) < abs(*nearest - key)))
        *nearest = candidate;
}

StairsTarget level_graph_follow_plain_stairs(const World *world, LevelKey key, int depth_delta) {
    VEC_EACH (link, world->links)
        if (link->type == LINK_PLAIN && link->origin == key && link->depth_delta == depth_delta)
            return (StairsTarget){link->destination, link->pair_name};
    // A branch may skip depths.
    LevelKey nearest = LEVEL_KEY_NONE;
    VEC_EACH (template, world->levels)
        keep_nearest(&nearest, key, depth_delta, template->key);
    VEC_EACH (region, world->regions)
        keep_nearest(&nearest, key, depth_delta,
                     clamp_int(key + depth_delta, region->keys.low, region->keys.high));
    return (StairsTarget){nearest, nullptr};
}

StairsTarget level_graph_follow_stairs(const World *world, const LevelTemplate *template,
                                       Point cell, int depth_delta) {
    const LinkedStairs *stairs = level_template_find_stairs(template, cell);
    if (!stairs)
        return level_graph_follow_plain_stairs(world, template->key, depth_delta);
    // A stored level may have stairs to a level that a world edit removed.
    return (StairsTarget){level_graph_has_level(world, stairs->destination) ? stairs->destination
                                                                            : LEVEL_KEY_NONE,
                          stairs->pair_name};
}

Point level_graph_find_arrival(const LevelTemplate *destination, LevelKey origin,
                               const char *pair_name, int depth_delta) {
    VEC_EACH (stairs, destination->linked_stairs)
        if (pair_name && stairs->destination == origin && strcmp(stairs->pair_name, pair_name) == 0)
            return stairs->position;
    return depth_delta > 0 ? destination->stairs_up : destination->stairs_down;
}

// Returns the link by which a route from `origin` to the branch of `goal` leaves its first branch,
// or null. It is a breadth-first search of the branches, starting from that of `goal`.
static const StairsLink *find_branch_exit(const World *world, LevelKey origin, LevelKey goal) {
    int ranks[BRANCH_MAX_NUMBER + 1] = {}; // 1 plus the number of links to `goal`; 0 if unknown
    ranks[level_key_get_branch(goal)] = 1;
    const StairsLink *nearest = nullptr;
    for (int rank = 1; !nearest && rank < world->branches.count; rank++) {
        VEC_EACH (link, world->links) {
            int branch_number = level_key_get_branch(link->origin);
            if (ranks[level_key_get_branch(link->destination)] != rank)
                continue;
            if (!ranks[branch_number])
                ranks[branch_number] = rank + 1;
            if (branch_number == level_key_get_branch(origin) &&
                (!nearest || abs(link->origin - origin) < abs(nearest->origin - origin)))
                nearest = link;
        }
    }
    return nearest;
}

LevelKey level_graph_find_next_level(const World *world, LevelKey origin, LevelKey goal) {
    VEC_EACH (link, world->links)
        if (link->origin == origin && link->destination == goal)
            return goal;
    if (level_key_get_branch(origin) != level_key_get_branch(goal)) {
        const StairsLink *exit = find_branch_exit(world, origin, goal);
        if (!exit || exit->origin == origin)
            return exit ? exit->destination : LEVEL_KEY_NONE;
        goal = exit->origin;
    }
    return level_graph_follow_plain_stairs(world, origin, sign_int(goal - origin)).key;
}
