// ExploredMap stores sectors. This compares it with a reference that stores single cells.
#include "explored_map_fixture.h"

static void assert_equals_reference(const ExploredMap *map, ReferenceMap reference) {
    for (Point position = {0, 0}; position.y < HEIGHT; position.y++) {
        for (position.x = 0; position.x < WIDTH; position.x++) {
            assert_int_equal(explored_map_get_cell(map, position).tile,
                             reference[position.y][position.x].tile);
            assert_int_equal(explored_map_get_cell(map, position).item,
                             reference[position.y][position.x].item);
        }
    }
}

static void test_map_equals_reference_after_set_merge_and_pack(void **) {
    Rng rng = {1};
    for (int change_count = 3; change_count < 30'000; change_count *= 3) {
        ReferenceMap reference, other_reference;
        ExploredMap *map = create_random_map(&rng, reference, change_count),
                    *other = create_random_map(&rng, other_reference, 4000);
        assert_equals_reference(map, reference);

        for (int sector_index = 0;
             sector_index < sector_count_along_axis(WIDTH) * sector_count_along_axis(HEIGHT);
             sector_index++)
            explored_map_merge_sector(map, sector_index,
                                      explored_map_get_sector(other, sector_index));
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                reference[y][x] = reference[y][x].tile ? reference[y][x] : other_reference[y][x];
        assert_equals_reference(map, reference);

        explored_map_mark_saved(map);
        explored_map_pack(map);
        explored_map_unpack(map, WIDTH, HEIGHT);
        assert_equals_reference(map, reference);
        explored_map_free(map);
        explored_map_free(other);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_map_equals_reference_after_set_merge_and_pack),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
