#include "cmocka_include.h"
#include "ui/camera.h"

static void test_centred_camera_is_clamped_to_the_level(void **) {
    static const int cases[][4] = {{6, 3, 2, 1}, {9, 2, 5, 0}, {14, 2, 7, 0}, {14, 5, 7, 2}};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(camera_centre_axis(cases[i][0], 9, 16), cases[i][2]);
        assert_int_equal(camera_centre_axis(cases[i][1], 5, 7), cases[i][3]);
    }
    assert_int_equal(camera_centre_axis(47, 40, 50), 10);
}

static void test_small_level_is_centred(void **) {
    assert_int_equal(camera_centre_axis(3, 54, 16), -19);
    assert_int_equal(camera_follow_axis(0, 3, (CameraExtent){-3, 9}, 54, 16), -19);
}

static void test_camera_scrolls_seldom_and_keeps_fov_on_screen(void **) {
    static constexpr int VIEWPORT_SIZE = 54;
    static constexpr int LEVEL_SIZE = 200;
    static constexpr int RADIUS = 6;
    int origin = 0;
    int scroll_count = 0;
    for (int step = 0; step < 2 * LEVEL_SIZE; step++) {
        int x = step < LEVEL_SIZE ? step : 2 * LEVEL_SIZE - 1 - step;
        int next = camera_follow_axis(origin, x, (CameraExtent){x - RADIUS, x + RADIUS},
                                      VIEWPORT_SIZE, LEVEL_SIZE);
        scroll_count += next != origin;
        origin = next;
        assert_in_range(origin, 0, LEVEL_SIZE - VIEWPORT_SIZE);
        assert_true(origin == 0 || origin <= x - RADIUS);
        assert_true(origin == LEVEL_SIZE - VIEWPORT_SIZE || origin + VIEWPORT_SIZE > x + RADIUS);
    }
    assert_in_range(scroll_count, 2, 16);
}

static void test_fov_wider_than_viewport_centres_on_focus(void **) {
    assert_int_equal(camera_follow_axis(0, 50, (CameraExtent){30, 70}, 18, 100), 41);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_centred_camera_is_clamped_to_the_level),
        cmocka_unit_test(test_small_level_is_centred),
        cmocka_unit_test(test_camera_scrolls_seldom_and_keeps_fov_on_screen),
        cmocka_unit_test(test_fov_wider_than_viewport_centres_on_focus),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
