// Compares fov_compute with libtcod, on the same maps and origins. libtcod gets its best case: a
// map already cropped to the radius.
#include <libtcod/fov.h>
#include <stdio.h>

#include "base/alloc.h"
#include "base/count_of.h"
#include "cpu_timer.h"
#include "grid/fov.h"
#include "grid/rng.h"

static constexpr int MAP_SIDE = 200;
static constexpr int ORIGIN_COUNT = 2000;
static constexpr int REPETITION_COUNT = 9;

static BitGrid generate_noise(Rng *rng, int wall_percent) {
    BitGrid map = bitgrid_new(MAP_SIDE, MAP_SIDE, true);
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++)
        bitgrid_set(&map, (Point){i % MAP_SIDE, i / MAP_SIDE}, rng_roll_percent(rng, wall_percent));
    return map;
}

static BitGrid generate_pillars(Rng *rng) {
    return generate_noise(rng, 10);
}

static BitGrid generate_caves(Rng *rng) {
    BitGrid map = generate_noise(rng, 45);
    for (int iteration = 0; iteration < 4; iteration++) {
        BitGrid next = bitgrid_new(MAP_SIDE, MAP_SIDE, true);
        for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
            Point cell = {i % MAP_SIDE, i / MAP_SIDE};
            int wall_count = bitgrid_get(&map, cell);
            for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
                wall_count += bitgrid_get(&map, point_step(cell, direction));
            bitgrid_set(&next, cell, wall_count >= 5);
        }
        bitgrid_free(&map);
        map = next;
    }
    return map;
}

static BitGrid generate_rooms(Rng *rng) {
    static constexpr int ROOM_WIDTH = 14;
    static constexpr int ROOM_HEIGHT = 9;
    BitGrid map = generate_noise(rng, 0);
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        Point cell = {i % MAP_SIDE, i / MAP_SIDE};
        bool is_wall = cell.x % ROOM_WIDTH == 0 || cell.y % ROOM_HEIGHT == 0;
        bitgrid_set(&map, cell, is_wall && !rng_roll_percent(rng, 10));
    }
    return map;
}

static TCOD_Map *crop_map(const BitGrid *map, Point origin, int radius) {
    int side = 2 * radius + 1;
    TCOD_Map *cropped = TCOD_map_new(side, side);
    for (int i = 0; i < side * side; i++) {
        Point cell = {origin.x - radius + i % side, origin.y - radius + i / side};
        TCOD_map_set_properties(cropped, i % side, i / side, !bitgrid_get(map, cell), true);
    }
    return cropped;
}

static double min_double(double left, double right) {
    return left < right ? left : right;
}

static void print_comparison(const BitGrid *map, const Point *origins, int radius,
                             FovAlgorithm algorithm) {
    TCOD_fov_algorithm_t tcod_algorithm =
        algorithm == FOV_SYMMETRIC ? FOV_SYMMETRIC_SHADOWCAST : FOV_BASIC;
    TCOD_Map **cropped = NEW_ARRAY(TCOD_Map *, ORIGIN_COUNT);
    for (int i = 0; i < ORIGIN_COUNT; i++)
        cropped[i] = crop_map(map, origins[i], radius);

    double best_us = 1e9;
    double tcod_best_us = 1e9;
    for (int repetition = 0; repetition < REPETITION_COUNT; repetition++) {
        double start_time_us = cpu_timer_read_us();
        for (int i = 0; i < ORIGIN_COUNT; i++) {
            Fov fov;
            fov_compute(&fov, algorithm, map, origins[i], radius);
            __asm__ volatile("" : : "r"(&fov) : "memory"); // prevents dead-code elimination
        }
        double tcod_start_time_us = cpu_timer_read_us();
        for (int i = 0; i < ORIGIN_COUNT; i++)
            (void)!TCOD_map_compute_fov(cropped[i], radius, radius, radius, true, tcod_algorithm);
        best_us = min_double(best_us, tcod_start_time_us - start_time_us);
        tcod_best_us = min_double(tcod_best_us, cpu_timer_read_us() - tcod_start_time_us);
    }
    printf(" %.0f ns, %.1f× |", best_us * 1000 / (double)ORIGIN_COUNT, tcod_best_us / best_us);
    for (int i = 0; i < ORIGIN_COUNT; i++)
        TCOD_map_delete(cropped[i]);
    free(cropped);
}

int main(void) {
    static const struct {
        const char *name;
        BitGrid (*generate)(Rng *rng);
    } generators[] = {
        {"rooms", generate_rooms}, {"caves", generate_caves}, {"pillars", generate_pillars}};
    static const int radii[] = {6, 8, 20};

    puts("| Algorithm, map | Radius 6 | Radius 8 | Radius 20 |\n|---|---|---|---|");
    for (FovAlgorithm algorithm = FOV_SYMMETRIC; algorithm <= FOV_CLASSIC; algorithm++) {
        for (int generator_index = 0; generator_index < COUNT_OF(generators); generator_index++) {
            Rng rng = {1};
            BitGrid map = generators[generator_index].generate(&rng);
            Point origins[ORIGIN_COUNT];
            for (int i = 0; i < ORIGIN_COUNT; i += !bitgrid_get(&map, origins[i])) {
                origins[i].x = rng_roll_below(&rng, MAP_SIDE);
                origins[i].y = rng_roll_below(&rng, MAP_SIDE);
            }
            printf("| `%s`, %s |", algorithm == FOV_SYMMETRIC ? "symmetric" : "classic",
                   generators[generator_index].name);
            for (int i = 0; i < COUNT_OF(radii); i++)
                print_comparison(&map, origins, radii[i], algorithm);
            puts("");
            bitgrid_free(&map);
        }
    }
    return 0;
}
