// The shapes and the spanning tree that several generators use.
#include "game/mapgen/generator_internal.h"

void generator_fill_rectangle(GeneratorState *generator, Point from, Point to, TileCode code) {
    for (int y = min_int(from.y, to.y); y <= max_int(from.y, to.y); y++)
        for (int x = min_int(from.x, to.x); x <= max_int(from.x, to.x); x++)
            if (generator_is_editable(generator, (Point){x, y}))
                *generator_get_tile(generator, (Point){x, y}) = code;
}

void generator_paint_patch(GeneratorState *generator, Patch patch, TileCode background_code) {
    int radius = patch.radius;
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            Point cell = {patch.centre.x + x, patch.centre.y + y};
            // A terminal cell is about twice as tall as it is wide.
            int distance = x * x + 3 * y * y;
            if (distance > radius * radius || !generator_has_tile(generator, cell, background_code))
                continue;
            distance += rng_roll_below(&generator->rng, 2 * radius);
            TileCode code = patch.centre_code && 2 * distance < radius * radius ? patch.centre_code
                                                                                : patch.edge_code;
            if (code && distance < radius * radius)
                *generator_get_tile(generator, cell) = code;
        }
    }
}

// Kruskal's algorithm. Edge 2 * i leads south from zone i, and edge 2 * i + 1 east.
void generator_link_zones(GeneratorState *generator, Point size, int loop_percent, ZoneLinker *link,
                          const void *zones) {
    int zone_count = size.x * size.y;
    int *components = NEW_ARRAY(int, zone_count);
    int *edges = NEW_ARRAY(int, 2 * zone_count);
    for (int i = 0; i < zone_count; i++)
        components[i] = i;
    for (int i = 0; i < 2 * zone_count; i++) {
        int index = rng_roll_below(&generator->rng, i + 1);
        edges[i] = edges[index];
        edges[index] = i;
    }
    for (int i = 0; i < 2 * zone_count; i++) {
        int index = edges[i] / 2;
        Point step = {edges[i] % 2, 1 - edges[i] % 2};
        Point other = {index % size.x + step.x, index / size.x + step.y};
        if (!point_is_inside(other, size.x, size.y))
            continue;
        int other_index = other.y * size.x + other.x;
        int merged_component = components[other_index];
        if (merged_component == components[index] &&
            !rng_roll_percent(&generator->rng, loop_percent))
            continue;
        for (int zone = 0; zone < zone_count; zone++)
            if (components[zone] == merged_component)
                components[zone] = components[index];
        link(generator, zones, index, other_index, step);
    }
    free(components);
    free(edges);
}
