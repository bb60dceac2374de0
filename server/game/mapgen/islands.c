// Generates islands joined by bridges. Water blocks movement but, as a rule, not sight or shots.
#include "game/mapgen/generator_internal.h"

// Added to the size of the largest island, so that islands rarely touch.
static constexpr Point ZONE_PADDING = {5, 4};
static constexpr Point MAX_CENTRE_OFFSET = {2, 1};

static void carve_bridge(GeneratorState *generator, Point from, Point to) {
    for (; !point_equal(from, to); from = point_step(from, point_get_direction(from, to)))
        generator_carve_cell(generator, from);
}

// The bend lies on the second island, so that the part over water is straight.
static void link_islands(GeneratorState *generator, const void *zones, int index, int other_index,
                         Point step) {
    Point from = ((const Point *)zones)[index];
    Point to = ((const Point *)zones)[other_index];
    Point bend = step.x ? (Point){to.x, from.y} : (Point){from.x, to.y};
    carve_bridge(generator, from, bend);
    carve_bridge(generator, bend, to);
}

void generator_carve_islands(GeneratorState *generator) {
    const Region *region = generator->region;
    IntRange radius = region->parameters.islands.radius;
    TileCode water_code = generator_pick_tile(generator, &region->palette.water);
    generator_fill_rectangle(generator, (Point){0, 0}, (Point){generator->width, generator->height},
                             water_code);

    Point size = {generator->width / (2 * radius.high + ZONE_PADDING.x),
                  generator->height / (radius.high + ZONE_PADDING.y)};
    Point *centres = NEW_ARRAY(Point, size.x * size.y);
    for (int i = 0; i < size.x * size.y; i++) {
        Point middle = {(2 * (i % size.x) + 1) * generator->width / (2 * size.x),
                        (2 * (i / size.x) + 1) * generator->height / (2 * size.y)};
        centres[i] = generator_roll_cell_between(
            generator, (Point){middle.x - MAX_CENTRE_OFFSET.x, middle.y - MAX_CENTRE_OFFSET.y},
            (Point){middle.x + MAX_CENTRE_OFFSET.x, middle.y + MAX_CENTRE_OFFSET.y});
        Patch island = {centres[i], generator_roll_count(generator, radius),
                        .edge_code = generator->floor_code};
        generator_paint_patch(generator, island, water_code);
    }
    generator_link_zones(generator, size, region->parameters.islands.loop_percent, link_islands,
                         centres);
    free(centres);
}
