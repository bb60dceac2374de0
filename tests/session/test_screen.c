#include "base/count_of.h"
#include "grid/rng.h"
#include "session_fixture.h"

static int get_colour_at(MockClient *client, int dx, int dy) {
    Point hero = emulator_get_cursor(client->emulator);
    return emulator_get_cell(client->emulator, (Point){hero.x + dx, hero.y + dy}).fg.indexed.idx;
}

static void test_map_is_centred_and_explored_cells_are_grey(void **state) {
    constexpr int GREY = 242;
    MockClient *bob = session_fixture_sign_up(session_fixture_set_up(state, TWO_ROOMS),
                                              full_screen_terminal, "Bob", "");
    assert_true(point_equal(emulator_get_cursor(bob->emulator), (Point){19 + 6, 5 + 3}));
    ASSERT_CONTAINS(mock_client_get_screen(bob), "#...~~@#    ");
    mock_client_type_text(bob, "wdddddd");
    assert_true(point_equal(emulator_get_cursor(bob->emulator), (Point){19 + 11, 5 + 2}));
    assert_int_equal(get_colour_at(bob, -10, 2), GREY);
    assert_int_not_equal(get_colour_at(bob, 1, 0), GREY);
    ASSERT_CONTAINS(mock_client_get_screen(bob), "> stairs down");
}

static void test_all_key_bindings_and_layouts_move(void **state) {
    MockClient *bob = session_fixture_sign_up(session_fixture_set_up(state, TWO_ROOMS),
                                              full_screen_terminal, "Bob", "");
    mock_client_type_text(bob, "wa");
    Point start = emulator_get_cursor(bob->emulator);
    static const char *const west_keys[] = {"a", "h", "4", "\033[D", "\033OD", "ф", "р"};
    for (int i = 0; i < COUNT_OF(west_keys); i++) {
        mock_client_type_text(bob, west_keys[i]);
        assert_int_equal(emulator_get_cursor(bob->emulator).x, start.x - 1);
        mock_client_type_text(bob, "d");
    }
    mock_client_type_text(bob, "/keyboard phonetic\rа");
    assert_int_equal(emulator_get_cursor(bob->emulator).x, start.x - 1);
    mock_client_type_text(bob, "kH");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "#@.....#");
}

static void test_shifted_keys_act_as_shifted_letters_in_play_cursor_and_menus(void **) {
    static const struct {
        const char *opening, *letter, *key;
    } cases[] = {
        {"", "K", "\033[1;2A"}, {"", "J", "\033[b"},     {"", "L", "\033[c"},
        {"", "H", "\033[1;2D"}, {"", "Y", "\033[7$"},    {"", "B", "\033[1;2F"},
        {"", "U", "\033[5;2~"}, {"", "N", "\033[6;2~"},  {"x", "L", "\033[1;2C"},
        {"m", "H", "\033[d"},   {"?", "J", "\033[1;2B"}, {"?", "J", "\033[6;2~"},
    };
    Buffer room = {};
    for (int i = 0; i < 12 * 11; i++)
        buffer_append_byte(&room, i % 12 == 11 ? '\n' : ".@"[i == 12 * 5 + 5]);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        MockClient *expected = session_fixture_sign_up(session_fixture_new(buffer_get_text(&room)),
                                                       full_screen_terminal, "Bob", "");
        MockClient *actual = session_fixture_sign_up(session_fixture_new(buffer_get_text(&room)),
                                                     full_screen_terminal, "Bob", "");
        mock_client_type_text(expected, cases[i].opening);
        mock_client_type_text(actual, cases[i].opening);
        assert_string_not_equal(mock_client_type_text(expected, cases[i].letter), "");
        mock_client_type_text(actual, cases[i].key);
        emulator_assert_equal(actual->emulator, expected->emulator);
        session_fixture_free(expected->fixture);
        session_fixture_free(actual->fixture);
    }
    buffer_free(&room);
}

static void test_step_sends_one_small_write_and_unbound_key_none(void **state) {
    Buffer field = {};
    for (int i = 0; i < 150 * 40; i++)
        buffer_format(&field, "%c%s", i == 150 * 20 + 10 ? '@' : '.', i % 150 == 149 ? "\n" : "");
    MockClient *bob = session_fixture_sign_up(
        session_fixture_set_up(state, buffer_get_text(&field)), full_screen_terminal, "Bob", "");
    buffer_free(&field);
    size_t bytes = 0;
    bob->send_count = 0;
    for (int step = 0; step < 100; step++)
        bytes += strlen(mock_client_type_text(bob, "l"));
    print_message("%zu bytes a step on open ground\n", bytes / 100);
    assert_true(bytes / 100 < 300);
    assert_string_equal(mock_client_type_text(bob, "~"), "");
    assert_int_equal(bob->send_count, 100);
}

static void test_observer_frames_coalesce_and_congested_client_gets_latest(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    mock_client_type_text(bob, "wwa");
    MockClient *ann = session_fixture_sign_up(fixture, full_screen_terminal, "Ann", "");
    ann->send_count = bob->send_count = 0;
    mock_client_type_text(bob, "aaaaddddaaaadddd");
    assert_int_equal(bob->send_count, 16);
    assert_in_range(ann->send_count, 4, 10);

    ann->is_congested = true;
    ann->send_count = 0;
    mock_client_type_text(bob, "aaaa");
    assert_int_equal(ann->send_count, 0);
    ann->is_congested = false;
    session_handle_drain(ann->session);
    session_fixture_advance(fixture, 0);
    assert_int_equal(ann->send_count, 1);
    ASSERT_CONTAINS(mock_client_get_screen(ann), "#@.....#");
}

static void test_diffs_match_full_redraw_after_random_input(void **state) {
    static const char *const moves[] = {
        "h",
        "j",
        "k",
        "l",
        "y",
        "n",
        "L",
        "o",
        "o",
        ">",
        ">",
        "\t",
        "ff",
        "f\t",
        "i",
        "z",
        "1",
        "2",
        "\033[B\r",
        "d",
        "g",
        "x",
        "m",
        "?",
        "P",
        "C",
        "q",
        "\033",
        "v",
        "\033[6~",
        "\033/who\r",
        "\033/top\r",
        "\033/accept\r",
        "\033/share\r",
        "\033/party\r",
        "\033/ping 9 east\r",
        "\033/lang bg\r",
        "\033/lang en\r",
        "!",
        "F",
        "\033/invite Ann\r",
        "\033/invite 山田\r",
        "\033/ascii\r",
        "\033/colour\r",
        "\033t世界 x\u0301\u0302 😀 здравей 世界世界世界世界世界世界世界世界世界世界世界世界\r",
    };
    SessionFixture *fixture = session_fixture_set_up(state, nullptr);
    MockClient *clients[] = {
        session_fixture_sign_up(fixture, full_screen_terminal, "Ann", "1"),
        session_fixture_sign_up(fixture, full_screen_terminal, "山田", "2"),
        session_fixture_sign_up(fixture, full_screen_terminal, "Wolfeschlegelste", "3")};
    Rng rng = {7};
    for (int i = 0; i < COUNT_OF(clients); i++) {
        for (int k = 0; !strstr(mock_client_get_screen(clients[i]), "depth 1"); k++) {
            assert_in_range(k, 0, 40);
            mock_client_enter_line(clients[i], "/explore");
            mock_client_enter_line(clients[i], "/down");
            mock_client_enter_line(clients[i], "/down");
        }
    }
    for (int step = 0; step < 1500; step++) {
        MockClient *client = clients[rng_roll_below(&rng, COUNT_OF(clients))];
        if (rng_roll_percent(&rng, 3)) {
            int columns = rng_roll_range(&rng, 20, 130);
            mock_client_resize(client, columns, rng_roll_range(&rng, 8, 45));
        }
        mock_client_type_text(client, moves[rng_roll_below(&rng, COUNT_OF(moves))]);
        if (step % 10 == 0) {
            session_fixture_advance(fixture, 60'000);
            mock_client_assert_equals_redraw(client);
        }
    }
}

static void test_mist_night_vision_and_heat_have_distinct_colours(void **state) {
    constexpr int MIST = 103;
    constexpr int GREEN = 71;
    constexpr int RED = 203;
    SessionFixture *fixture =
        session_fixture_set_up(state, "level|1|Fen\n#############\n#@1........B#\n#############\n"
                                      "option|misty\nlegend|1|item|night_goggles|1\nend\n");
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    mock_client_type_text(bob, "llll");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "@.....?");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "? dim shape");
    assert_int_equal(get_colour_at(bob, 5, 0), MIST);
    mock_client_type_text(bob, "/wear goggles\rv");
    assert_int_equal(get_colour_at(bob, 1, 0), GREEN);

    session_fixture_free(fixture);
    fixture = session_fixture_set_up(state, "level|1|Den\n##########\n#@1.....B#\n##########\n"
                                            "legend|1|item|potion_ember|1\nend\n");
    bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    mock_client_type_text(bob, "vll");
    mock_client_type_text(bob, "/use ember\r");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "@....B ");
    assert_int_equal(get_colour_at(bob, 5, 0), RED);
}

static void test_shared_round_names_awaited_player(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, "######\n#@..g#\n#....#\n######\n");
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    MockClient *ann = session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    mock_client_type_text(bob, ".");
    mock_client_type_text(ann, "wait\n");
    session_fixture_advance(fixture, 2000);
    mock_client_type_text(bob, ".");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "Waiting for Ann.");
    ASSERT_CONTAINS(mock_client_get_output(ann), "Your move.");
    session_fixture_advance(fixture, 60'000);
    ASSERT_CONTAINS(mock_client_get_screen(bob), "You are away");
}

static void test_line_input_works_in_tiny_window(void **state) {
    MockClient *ann = session_fixture_sign_up(session_fixture_set_up(state, TWO_ROOMS),
                                              full_screen_terminal, "Ann", "");
    for (int columns = 1; columns <= 4; columns++) {
        mock_client_resize(ann, columns, 1);
        mock_client_type_text(ann, "t");
        mock_client_type_text(ann, "hello\r");
    }
    mock_client_resize(ann, 80, 24);
    ASSERT_CONTAINS(mock_client_get_screen(ann), "hello");
}

static void test_every_window_size_renders(void **state) {
    MockClient *bob = session_fixture_sign_up(session_fixture_set_up(state, TWO_ROOMS),
                                              full_screen_terminal, "Bob", "");
    mock_client_resize(bob, 45, 30);
    ASSERT_CONTAINS(mock_client_get_screen(bob), "#...~~@#");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "34/34");
    mock_client_resize(bob, TERMINAL_MAX_COLUMNS, TERMINAL_MAX_ROWS);
    assert_true(emulator_get_cursor(bob->emulator).x > 150);
    mock_client_resize(bob, 1, 1);
    mock_client_type_text(bob, "?qt世界\033");
    mock_client_resize(bob, 29, 12);
    ASSERT_CONTAINS(mock_client_get_screen(bob), "enlarge");
    mock_client_resize(bob, 30, 12);
    mock_client_type_text(bob, "i");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "healing");
}

static void test_ascii_monochrome_terminal_gets_no_utf8_or_colour(void **state) {
    TerminalCapabilities basic_terminal = {80, 24, .is_character_mode = true,
                                           .supports_full_screen = true};
    MockClient *bob = session_fixture_sign_up(session_fixture_set_up(state, TWO_ROOMS),
                                              basic_terminal, "Bob", "");
    const char *bytes = mock_client_type_text(bob, "tпривет 世界\ri\f");
    for (const char *byte = bytes; *byte; byte++)
        assert_true((unsigned char)*byte < 0x80);
    ASSERT_NOT_CONTAINS(bytes, "38;5");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "privet");
}

static void test_overflow_notice_counts_only_unread_messages(void **state) {
    SessionFixture *fixture = session_fixture_set_up(
        state, "level|1|Hoard\n#@123456.#\n"
               "legend|1|gold|1|0\nlegend|2|gold|2|0\nlegend|3|gold|3|0\n"
               "legend|4|gold|4|0\nlegend|5|gold|5|0\nlegend|6|gold|6|0\nend\n");
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    mock_client_type_text(bob, "L");
    session_fixture_advance(fixture, 1000);
    ASSERT_CONTAINS(mock_client_get_screen(bob), "21 gold");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(bob), "more above");
    mock_client_type_text(session_fixture_sign_up(fixture, full_screen_terminal, "Ann", ""),
                          "t1\rt2\rt3\rt4\rt5\rt6\r");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "more above");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(test_map_is_centred_and_explored_cells_are_grey),
        SESSION_TEST(test_all_key_bindings_and_layouts_move),
        cmocka_unit_test(test_shifted_keys_act_as_shifted_letters_in_play_cursor_and_menus),
        SESSION_TEST(test_step_sends_one_small_write_and_unbound_key_none),
        SESSION_TEST(test_observer_frames_coalesce_and_congested_client_gets_latest),
        SESSION_TEST(test_diffs_match_full_redraw_after_random_input),
        SESSION_TEST(test_mist_night_vision_and_heat_have_distinct_colours),
        SESSION_TEST(test_shared_round_names_awaited_player),
        SESSION_TEST(test_line_input_works_in_tiny_window),
        SESSION_TEST(test_every_window_size_renders),
        SESSION_TEST(test_ascii_monochrome_terminal_gets_no_utf8_or_colour),
        SESSION_TEST(test_overflow_notice_counts_only_unread_messages),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
