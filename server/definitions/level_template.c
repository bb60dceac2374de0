#include "definitions/level_template.h"

#include <strings.h>

void level_template_free(LevelTemplate *template) {
    free(template->tiles);
    VEC_FREE(template->spawns);
    VEC_FREE(template->linked_stairs);
    VEC_FREE(template->markers);
    VEC_EACH (text, template->owned_texts)
        free(*text);
    VEC_FREE(template->owned_texts);
}

const char *level_template_copy_text(LevelTemplate *template, const char *text) {
    char *copy = alloc_string(text);
    VEC_PUSH(template->owned_texts, copy);
    return copy;
}

static int compare_row_major(Point a, Point b) {
    return a.y == b.y ? a.x - b.x : a.y - b.y;
}

static int compare_spawns(const void *a, const void *b) {
    return compare_row_major(((const SpawnDefinition *)a)->position,
                             ((const SpawnDefinition *)b)->position);
}

static int compare_markers(const void *left, const void *right) {
    const Marker *a = left;
    const Marker *b = right;
    int order = strcasecmp(a->name, b->name);
    return order ? order : compare_row_major(a->position, b->position);
}

void level_template_build_index(LevelTemplate *template, const TileDefinition *tiles) {
    VEC_SORT(template->spawns, compare_spawns);
    VEC_EACH (spawn, template->spawns)
        if (spawn->marker)
            VEC_PUSH(template->markers, (Marker){spawn->marker, spawn->position});
    VEC_SORT(template->markers, compare_markers);

    // Iterates backwards, so that the first stairs of each direction are recorded last.
    template->stairs_up = template->stairs_down = template->start_position;
    for (int i = template->width * template->height - 1; i >= 0; i--) {
        int depth_delta = tiles[template->tiles[i]].depth_delta;
        Point cell = {i % template->width, i / template->width};
        if (depth_delta && !level_template_find_stairs(template, cell))
            *(depth_delta > 0 ? &template->stairs_down : &template->stairs_up) = cell;
    }
}

// Returns the index of the first marker whose strcasecmp() with `name` is at least `min_order`.
static int find_marker_bound(const LevelTemplate *template, const char *name, int min_order) {
    int low = 0;
    for (int high = template->markers.count; low < high;) {
        int middle = (low + high) / 2;
        if (strcasecmp(template->markers.items[middle].name, name) < min_order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

MarkerSpan level_template_find_markers(const LevelTemplate *template, const char *name) {
    int first_index = find_marker_bound(template, name, 0);
    int count = find_marker_bound(template, name, 1) - first_index;
    return (MarkerSpan){count ? &template->markers.items[first_index] : nullptr, count};
}

const LinkedStairs *level_template_find_stairs(const LevelTemplate *template, Point cell) {
    VEC_EACH (stairs, template->linked_stairs)
        if (point_equal(stairs->position, cell))
            return stairs;
    return nullptr;
}

bool level_template_has_plain_stairs(const LevelTemplate *template, const TileDefinition *tiles,
                                     int depth_delta) {
    Point cell = depth_delta > 0 ? template->stairs_down : template->stairs_up;
    return tiles[*level_template_get_tile(template, cell)].depth_delta == depth_delta &&
           !level_template_find_stairs(template, cell);
}
