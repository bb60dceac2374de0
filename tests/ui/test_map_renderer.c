// The renderer works on whole rows and sectors. This compares it with a cell-by-cell reference.
#include "base/count_of.h"
#include "explored_map_fixture.h"
#include "ui/map_renderer.h"
#include "view/view_query.h"

static void fill_definitions(Definitions *definitions) {
    for (int i = 0; i < TILE_TYPE_COUNT; i++) {
        int code = '!' + i;
        definitions->tiles[code] = (TileDefinition){
            .appearance = {(char)code, .colour = (Colour)(i + 1)}, .is_notable = i % 2};
        definitions->visible_tile_cells[code] = cell_make(code, (TextAttributes)(i + 1));
        definitions->explored_tile_cells[code] = cell_make(code, COLOUR_GREY);
    }
    for (int i = 0; i < ITEM_TYPE_COUNT; i++)
        VEC_PUSH(definitions->items,
                 (ItemDefinition){.appearance = {(char)('0' + i), .colour = COLOUR_PINK}});
}

static Vision make_random_vision(Rng *rng, const BitGrid *walls, bool is_misty) {
    Vision vision = {.clear_radius = is_misty ? rng_roll_range(rng, 2, 10) : 0};
    vision.is_night_vision = rng_roll_percent(rng, 50);
    Point origin = choose_random_cell(rng);
    fov_compute(&vision.cells, FOV_SYMMETRIC, walls, origin,
                rng_roll_range(rng, 2, FOV_MAX_RADIUS));
    vision.bounds = fov_get_bounds(&vision.cells);
    return vision;
}

static Cell get_reference_cell(const View *view, Point position, TextAttributes style) {
    ExploredCell explored_cell = explored_map_get_cell(view->explored_map, position);
    if (point_equal(position, view->position))
        return cell_make('@', ATTR_BOLD);
    if (!explored_cell.tile)
        return 0;
    const Appearance *appearance = view_query_get_appearance(view, explored_cell);
    bool has_normal_vision = false;
    for (int i = 0; i < view->vision_count; i++)
        has_normal_vision |=
            !view->visions[i]->is_night_vision && fov_contains(&view->visions[i]->cells, position);
    TextAttributes night_attributes = explored_cell.item ? COLOUR_LIME : COLOUR_GREEN;
    const TextAttributes attributes_by_visibility[] = {
        [VISIBILITY_NONE] = COLOUR_GREY,
        [VISIBILITY_DIM] = COLOUR_MIST | style,
        [VISIBILITY_CLEAR] = (has_normal_vision ? appearance->colour : night_attributes) | style};
    return cell_make(appearance->glyph,
                     attributes_by_visibility[view_get_visibility(view, position)]);
}

static void assert_visible_types(const View *view) {
    VisibleTypes reference = {};
    for (Point position = {0, 0}; position.y < HEIGHT; position.y++) {
        for (position.x = 0; position.x < WIDTH; position.x++) {
            ExploredCell explored_cell = view_get_visibility(view, position)
                                             ? explored_map_get_cell(view->explored_map, position)
                                             : (ExploredCell){};
            if (explored_cell.item)
                reference.items[(explored_cell.item - 1) / 64] |= 1ULL
                                                                  << (explored_cell.item - 1) % 64;
            if (view->definitions->tiles[explored_cell.tile].is_notable)
                reference.tiles[explored_cell.tile / 64] |= 1ULL << explored_cell.tile % 64;
        }
    }
    VisibleTypes actual = view_query_get_visible_types(view);
    assert_memory_equal(actual.items, reference.items, sizeof reference.items);
    assert_memory_equal(actual.tiles, reference.tiles, sizeof reference.tiles);
    assert_int_equal(actual.item_word_count, (view->definitions->items.count + 63) / 64);
}

static void assert_map_drawn(ScreenBuffer *screen, const View *view, Rng *rng) {
    int columns = rng_roll_range(rng, 1, 120), rows = rng_roll_range(rng, 1, 45);
    screen_begin_frame(screen, columns, rows, false);
    Point centre = choose_random_cell(rng);
    MapViewport viewport = {screen,
                            {0, 0, columns, rows},
                            {centre.x - columns / 2, centre.y - rows / 2},
                            .is_monochrome = rng_roll_percent(rng, 30)};
    map_renderer_draw_map(&viewport, view);
    int compared_bits =
        viewport.is_monochrome ? cell_make(CELL_SYMBOL_MASK, ATTR_BOLD) : UINT16_MAX;
    for (int i = 0; i < columns * rows; i++) {
        Point position = {viewport.origin.x + i % columns, viewport.origin.y + i / columns};
        Cell reference = get_reference_cell(view, position, viewport.is_monochrome ? ATTR_BOLD : 0);
        assert_int_equal(screen->cells[i] & compared_bits, reference & compared_bits);
    }
}

static void test_drawn_map_and_visible_types_equal_references(void **) {
    Rng rng = {2};
    Definitions definitions = {};
    fill_definitions(&definitions);
    ScreenBuffer screen = {};
    BitGrid walls = bitgrid_new(WIDTH, HEIGHT, true);
    for (int round = 0; round < 150; round++) {
        ReferenceMap reference;
        ExploredMap *map = create_random_map(&rng, reference, round % 2 ? 40 : 5000);
        bitgrid_set(&walls, choose_random_cell(&rng), true);
        Vision visions[3];
        View view = {&definitions, .explored_map = map,
                     .vision_count = 1 + round % COUNT_OF(visions)};
        for (int i = 0; i < view.vision_count; i++) {
            visions[i] = make_random_vision(&rng, &walls, round % 4 < 2);
            view.visions[i] = &visions[i];
        }
        view.position = visions[0].cells.origin;
        assert_map_drawn(&screen, &view, &rng);
        assert_visible_types(&view);
        explored_map_free(map);
    }
    bitgrid_free(&walls);
    screen_free(&screen);
    VEC_FREE(definitions.items);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_drawn_map_and_visible_types_equal_references),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
