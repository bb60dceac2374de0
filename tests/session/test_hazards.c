// How fields, traps, wind-ups and statuses are shown in each display mode.
#include "base/count_of.h"
#include "game/rules/level_transfer.h"
#include "hazard_fixture.h"

#define ROOM(row)                                                                                  \
    "############\n#..........#\n#..........#\n#..........#\n" row                                 \
    "\n#..........#\n#..........#\n"                                                               \
    "#..........#\n############\n"

static const TerminalCapabilities monochrome_terminal = {80, 24, .is_character_mode = true,
                                                         .supports_full_screen = true};

static int get_health(const MockClient *client) {
    return session_get_hero(client->session)->creature.health;
}

// Takes the first step that each danger notice names, until there is none. Returns the step count.
static int follow_danger_notices(MockClient *client) {
    int step_count = 0;
    for (const char *notice; (notice = strstr(mock_client_get_text(client), "Danger here! Safe"));
         step_count++) {
        assert_in_range(step_count, 0, 5);
        const char *direction = strchr(notice, ':') + 2;
        char command[16] = {};
        memcpy(command, direction, strcspn(direction, ",."));
        mock_client_run_command(client, command);
    }
    return step_count;
}

static void test_danger_notices_lead_out_of_a_wind_up(void **state) {
    MockClient *ann = hazard_fixture_sign_up(state, ROOM("#...@...O..#"));
    for (int i = 0; !strstr(mock_client_run_command(ann, "wait"), "The ogre prepares to strike!");
         i++)
        assert_in_range(i, 0, 3);
    ASSERT_CONTAINS(mock_client_get_text(ann), "winding up!");
    assert_int_equal(follow_danger_notices(ann), 2);
    mock_client_run_command(ann, "wait");
    assert_int_equal(get_health(ann), 500);
}

static void test_danger_notices_lead_out_of_a_cloud(void **state) {
    MockClient *ann = hazard_fixture_sign_up(state, "#########\n#@_.....#\n#########\n");
    ASSERT_CONTAINS(mock_client_run_command(ann, "east"), "Danger here! Safe in 3 steps: east.");
    ASSERT_CONTAINS(mock_client_run_command(ann, "wait"), "Danger here! Safe in 3 steps: east.");
    assert_int_equal(follow_danger_notices(ann), 3);
    int health = get_health(ann);
    mock_client_run_command(ann, "wait");
    assert_true(get_health(ann) >= health);
}

static void test_danger_notice_has_at_most_three_directions(void **state) {
    MockClient *ann = hazard_fixture_sign_up(state, ROOM("#...@(.....#"));
    ASSERT_CONTAINS(mock_client_run_command(ann, "east"), "Safe: northeast, southeast, southwest.");
}

static void test_way_out_crosses_no_found_trap(void **state) {
    MockClient *ann = hazard_fixture_sign_up(state, "#########\n#@_%....#\n#########\n");
    ASSERT_CONTAINS(mock_client_run_command(ann, "east"), "Danger here! No way out is in sight.");
}

static void test_adjacent_dangers_are_listed(void **state) {
    MockClient *ann = hazard_fixture_sign_up(state, "#########\n#@_....%#\n#########\n");
    for (int i = 0; i < 3; i++)
        mock_client_run_command(ann, "east");
    ASSERT_CONTAINS(mock_client_run_command(ann, "east"), "Do not step: west.");
    ASSERT_CONTAINS(mock_client_get_output(ann), "gas");
    ASSERT_CONTAINS(mock_client_run_command(ann, "east"), "Do not step: east.");
    if (ann->terminal.has_screen_reader)
        ASSERT_CONTAINS(mock_client_get_output(ann), "Open: 5 west.");
}

static void test_map_shows_fields_and_marked_cells(void **state) {
    MockClient *ann = hazard_fixture_sign_up(state, ROOM("#..@_......#"));
    ASSERT_CONTAINS(mock_client_run_command(ann, "east"), ".**@**.");

    const TerminalCapabilities terminal = ann->terminal;
    session_fixture_free(*state);
    ann = session_fixture_sign_up(hazard_fixture_set_up(state, ROOM("#...@,..O..#")), terminal,
                                  "Ann", "");
    for (int i = 0; !strstr(mock_client_run_command(ann, "wait"), "prepares"); i++)
        assert_in_range(i, 0, 3);
    ASSERT_CONTAINS(mock_client_get_text(ann), "..xxx..");
    ASSERT_CONTAINS(mock_client_get_text(ann), terminal.supports_full_screen ? "x@,." : "x@x.");
    if (terminal.supports_full_screen) {
        Point cursor = emulator_get_cursor(ann->emulator);
        VTermScreenCell cell;
        vterm_screen_get_cell(vterm_obtain_screen(ann->emulator),
                              (VTermPos){cursor.y, cursor.x + 1}, &cell);
        assert_true(cell.attrs.reverse);
    }
}

static void test_look_names_a_field_and_what_it_covers(void **state) {
    MockClient *ann =
        hazard_fixture_sign_up(state, "level|1|Cell\n#@_1.#\n#.%..#\nlegend|1|item|torch|1\nend\n");
    mock_client_run_command(ann, "east");
    ASSERT_CONTAINS(mock_client_run_command(ann, "look west"),
                    "You see: gas. Effects: damage 1. It reeks. (1 west)");
    ASSERT_CONTAINS(mock_client_run_command(ann, "look east"),
                    "You see: torch. It smokes. You see: gas. Effects: damage 1.");
    ASSERT_CONTAINS(mock_client_run_command(ann, "look south"),
                    "You see: pit. Effects: damage 2-4. You see: gas.");
    ASSERT_CONTAINS(mock_client_run_command(ann, "look gas"), "You see: gas.");
}

static void test_long_look_text_is_complete(void **state) {
    MockClient *ann = hazard_fixture_sign_up(state, ROOM("#...@...H..#"));
    mock_client_run_command(ann, "wait");
    mock_client_resize(ann, 500, 24);
    const char *text = mock_client_run_command(ann, "look hydra");
    static const char *const parts[] = {"Hydra: ", "hex1 for", "hex20", "75%", "Flavour.", "east)"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        ASSERT_CONTAINS(text, parts[i]);
}

static void test_long_caption_fills_the_log_and_marks_its_cut(void **state) {
    MockClient *ann = hazard_fixture_sign_up(state, ROOM("#...@...H..#"));
    mock_client_type_text(ann, "x");
    ASSERT_CONTAINS(mock_client_get_screen(ann), "Hydra: ");
    ASSERT_CONTAINS(mock_client_get_screen(ann), "hex12");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(ann), "Flavour.");
    ASSERT_CONTAINS(strstr(mock_client_get_screen(ann), "hex12"), "...");
    mock_client_resize(ann, 160, 40);
    ASSERT_CONTAINS(mock_client_get_screen(ann), "Flavour.");
}

static void test_many_statuses_are_all_listed(void **state) {
    MockClient *ann = hazard_fixture_sign_up(state, ROOM("#...@).....#"));
    mock_client_resize(ann, 120, 90);
    ASSERT_CONTAINS(mock_client_run_command(ann, "east"), "hex1 9, hex2 9");
    ASSERT_CONTAINS(mock_client_get_text(ann), "hex20 9");
    ASSERT_CONTAINS(mock_client_run_command(ann, "hero"), "armour +20");
}

static void test_proper_name_has_no_article_for_hero_and_spectator(void **state) {
    MockClient *ann = hazard_fixture_sign_up(state, ROOM("#...@G.....#"));
    mock_client_run_command(ann, "watchable on");
    MockClient *eve = session_fixture_sign_up(ann->fixture, line_mode_terminal, "Eve", "");
    mock_client_run_command(eve, "watch ann");
    for (int i = 0; !strstr(mock_client_run_command(ann, "east"), "Old Grendel hits you"); i++)
        assert_in_range(i, 0, 20);
    ASSERT_CONTAINS(mock_client_get_output(eve), "Old Grendel hits Ann");
    ASSERT_NOT_CONTAINS(mock_client_get_text(ann), "he old");
    ASSERT_NOT_CONTAINS(mock_client_get_output(eve), "he old");
}

static void test_diffs_match_full_redraw_among_hazards(void **state) {
    static const char *const keys[] = {"h", "j", "k", "l", "y",    "u",       "b",
                                       "n", ".", ".", "v", "xllq", "/share\r"};
    MockClient *ann = hazard_fixture_sign_up(state, "################\n#.(..=.#..._...#\n#..@_(.^.."
                                                    "(..O.#\n#.=.).(#..=....#\n################\n");
    MockClient *bob = session_fixture_sign_up(ann->fixture, ann->terminal, "Bob", "");
    MockClient *eve = session_fixture_sign_up(ann->fixture, ann->terminal, "Eve", "");
    mock_client_run_command(ann, "invite Bob");
    mock_client_run_command(bob, "accept");
    mock_client_run_command(ann, "watchable on");
    mock_client_run_command(eve, "watch ann");
    Rng rng = {5};
    int field_frame_count = 0, wind_up_frame_count = 0;
    for (int step = 0; step < 600; step++) {
        MockClient *actor = rng_roll_percent(&rng, 50) ? ann : bob;
        mock_client_type_text(actor, keys[rng_roll_below(&rng, COUNT_OF(keys))]);
        if (step % 3)
            continue;
        session_fixture_advance(ann->fixture, 60'000);
        const Level *level = session_get_hero(ann->session)->creature.level;
        field_frame_count += level->field_count > 0;
        wind_up_frame_count += level->winding_monsters.count > 0;
        mock_client_assert_equals_redraw(ann);
        mock_client_assert_equals_redraw(bob);
        mock_client_assert_equals_redraw(eve);
    }
    assert_true(field_frame_count > 20 && wind_up_frame_count > 5);
}

// Returns the output of Ann and of her spectator, which the caller frees.
static char *record_transcript(void **state, TerminalCapabilities terminal,
                               const char *level_text) {
    static const char *const commands[] = {
        "look east", "map",   "north",           "east",  "east", "look south", "east",
        "look",      "light", "look south-west", "light", "east", "look"};
    SessionFixture *fixture = hazard_fixture_set_up(state, level_text);
    MockClient *ann = session_fixture_sign_up(fixture, terminal, "Ann", "");
    MockClient *eve = session_fixture_sign_up(fixture, terminal, "Eve", "");
    ann->is_gmcp_enabled = true;
    Buffer transcript = {};
    buffer_format(&transcript, "%s%s", mock_client_get_output(ann), mock_client_get_output(eve));
    mock_client_run_command(ann, "watchable on");
    mock_client_run_command(eve, "watch ann");
    for (int i = 0; i < COUNT_OF(commands); i++) {
        mock_client_run_command(ann, commands[i]);
        if (terminal.supports_full_screen)
            mock_client_type_text(ann, "~");
        buffer_format(&transcript, "%s%s", mock_client_get_output(ann),
                      mock_client_get_output(eve));
    }
    ASSERT_CONTAINS(buffer_get_text(&transcript), "gas");
    return transcript.bytes;
}

static void test_hidden_trap_is_byte_for_byte_a_floor(void **state) {
    TerminalCapabilities terminal = *(const TerminalCapabilities *)*state;
    char *expected =
        record_transcript(state, terminal, "#########\n#..._...#\n#@......#\n#########\n");
    session_fixture_free(*state);
    char *actual =
        record_transcript(state, terminal, "#########\n#..._.^.#\n#@^^^^..#\n#########\n");
    assert_string_equal(actual, expected);
    free(expected);
    free(actual);
}

static void test_spectator_sees_no_field_beyond_the_sight_of_its_hero(void **state) {
    MockClient *eve = hazard_fixture_sign_up(state, "#@.............................._..#\n");
    MockClient *bob = session_fixture_sign_up(eve->fixture, line_mode_terminal, "Bob", "");
    MockClient *cat = session_fixture_sign_up(eve->fixture, line_mode_terminal, "Cat", "");
    level_transfer_enter(eve->fixture->game, session_get_hero(cat->session),
                         session_get_hero(bob->session)->creature.level, (Point){33, 0});
    mock_client_run_command(bob, "watchable on");
    mock_client_run_command(eve, "watch bob");
    ASSERT_CONTAINS(mock_client_run_command(cat, "west"), "Danger here!");
    assert_string_equal(mock_client_get_output(bob), "");
    assert_string_equal(mock_client_get_output(eve), "");
    for (int i = 0; !strstr(mock_client_run_command(bob, "east"), "gas"); i++) {
        assert_in_range(i, 0, 30);
        ASSERT_NOT_CONTAINS(mock_client_get_text(eve), "gas");
    }
    ASSERT_CONTAINS(mock_client_get_text(eve), "gas");
}

#define MONOCHROME_TEST(test) TERMINAL_TEST(test, monochrome_terminal)

int main(void) {
    const struct CMUnitTest tests[] = {
        ALL_MODE_TESTS(test_danger_notices_lead_out_of_a_wind_up),
        ALL_MODE_TESTS(test_danger_notices_lead_out_of_a_cloud),
        ALL_MODE_TESTS(test_danger_notice_has_at_most_three_directions),
        ALL_MODE_TESTS(test_way_out_crosses_no_found_trap),
        LINE_MODE_TESTS(test_adjacent_dangers_are_listed),
        FULL_SCREEN_TEST(test_map_shows_fields_and_marked_cells),
        MONOCHROME_TEST(test_map_shows_fields_and_marked_cells),
        TERMINAL_TEST(test_map_shows_fields_and_marked_cells, line_mode_terminal),
        ALL_MODE_TESTS(test_look_names_a_field_and_what_it_covers),
        ALL_MODE_TESTS(test_long_look_text_is_complete),
        FULL_SCREEN_TEST(test_long_caption_fills_the_log_and_marks_its_cut),
        ALL_MODE_TESTS(test_many_statuses_are_all_listed),
        ALL_MODE_TESTS(test_proper_name_has_no_article_for_hero_and_spectator),
        FULL_SCREEN_TEST(test_diffs_match_full_redraw_among_hazards),
        MONOCHROME_TEST(test_diffs_match_full_redraw_among_hazards),
        ALL_MODE_TESTS(test_hidden_trap_is_byte_for_byte_a_floor),
        ALL_MODE_TESTS(test_spectator_sees_no_field_beyond_the_sight_of_its_hero),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
