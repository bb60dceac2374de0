// Generates a few large halls with rows of pillars, joined by wide arches. They have no corridor in
// which to fight one monster at a time.
#include "game/mapgen/generator_internal.h"

static constexpr Point MIN_ZONE_SIZE = {36, 18};
static constexpr Point MAX_INSET = {4, 2};
static constexpr int ARCH_HALF_WIDTH = 1;
static constexpr int LOOP_PERCENT = 60;

// The corners of the floor.
typedef struct {
    Point low, high;
} Hall;

static void add_pillars(GeneratorState *generator, Hall hall) {
    const Region *region = generator->region;
    int spacing = generator_roll_count(generator, region->parameters.halls.pillar_spacing);
    // Centres the rows, and leaves an aisle along each wall.
    Point first = {hall.low.x + 1 + (hall.high.x - hall.low.x - 2) % spacing / 2,
                   hall.low.y + 1 + (hall.high.y - hall.low.y - 2) % spacing / 2};
    for (int y = first.y; y < hall.high.y; y += spacing)
        for (int x = first.x; x < hall.high.x; x += spacing)
            if (!rng_roll_percent(&generator->rng, region->parameters.halls.ruin_percent))
                *generator_get_tile(generator, (Point){x, y}) =
                    region->palette.pillar ? region->palette.pillar : generator->wall_code;
}

static void link_halls(GeneratorState *generator, const void *zones, int index, int other_index,
                       Point step) {
    Hall hall = ((const Hall *)zones)[index];
    Hall other = ((const Hall *)zones)[other_index];
    Point margin = {MAX_INSET.x + ARCH_HALF_WIDTH, MAX_INSET.y + ARCH_HALF_WIDTH};
    Point middle = generator_roll_cell_between(
        generator, (Point){hall.low.x + margin.x, hall.low.y + margin.y},
        (Point){hall.high.x - margin.x, hall.high.y - margin.y});
    if (step.x)
        generator_fill_rectangle(generator, (Point){hall.high.x, middle.y - ARCH_HALF_WIDTH},
                                 (Point){other.low.x, middle.y + ARCH_HALF_WIDTH},
                                 generator->floor_code);
    else
        generator_fill_rectangle(generator, (Point){middle.x - ARCH_HALF_WIDTH, hall.high.y},
                                 (Point){middle.x + ARCH_HALF_WIDTH, other.low.y},
                                 generator->floor_code);
}

void generator_carve_halls(GeneratorState *generator) {
    Point size = {generator->width / MIN_ZONE_SIZE.x, generator->height / MIN_ZONE_SIZE.y};
    Point zone_size = {generator->width / size.x, generator->height / size.y};
    Hall *halls = NEW_ARRAY(Hall, size.x * size.y);
    for (int i = 0; i < size.x * size.y; i++) {
        Point corner = {i % size.x * zone_size.x, i / size.x * zone_size.y};
        Point inset = generator_roll_cell_between(generator, (Point){1, 1}, MAX_INSET);
        halls[i] =
            (Hall){{corner.x + inset.x, corner.y + inset.y},
                   {corner.x + zone_size.x - 1 - inset.x, corner.y + zone_size.y - 1 - inset.y}};
        generator_fill_rectangle(generator, halls[i].low, halls[i].high, generator->floor_code);
        add_pillars(generator, halls[i]);
    }
    generator_link_zones(generator, size, LOOP_PERCENT, link_halls, halls);
    free(halls);
}
