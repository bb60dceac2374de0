#include "explored_map_fixture.h"

Point choose_random_cell(Rng *rng) {
    int x = rng_roll_below(rng, WIDTH);
    return (Point){x, rng_roll_below(rng, HEIGHT)};
}

ExploredMap *create_random_map(Rng *rng, ReferenceMap reference, int change_count) {
    ExploredMap *map = explored_map_create(1);
    explored_map_unpack(map, WIDTH, HEIGHT);
    memset(reference, 0, sizeof(ReferenceMap));
    for (; change_count > 0; change_count--) {
        Point position = choose_random_cell(rng);
        ExploredCell *reference_cell = &reference[position.y][position.x];
        ExploredCell value = {.tile = (TileCode)('!' + rng_roll_below(rng, TILE_TYPE_COUNT))};
        value.item =
            (uint8_t)(rng_roll_percent(rng, 30) ? rng_roll_range(rng, 1, ITEM_TYPE_COUNT) : 0);
        assert_int_equal(explored_map_set_cell(map, position, value),
                         reference_cell->tile != value.tile || reference_cell->item != value.item);
        *reference_cell = value;
    }
    return map;
}
