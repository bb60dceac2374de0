#include "session_fixture.h"

#include <stdio.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyz"

static void test_printed_map_marks_explored_floor(void **state) {
    MockClient *ann = session_fixture_sign_up(session_fixture_set_up(state, TWO_ROOMS),
                                              line_mode_terminal, "Ann", "");
    ASSERT_CONTAINS(mock_client_get_output(ann), "\n#...~~@#\r\n");
    mock_client_enter_line(ann, "north");
    mock_client_enter_line(ann, "e");
    const char *output = mock_client_enter_line(ann, "e 5");
    ASSERT_CONTAINS(output, "\n#:::~~:#....>..#\r\n");
    ASSERT_NOT_CONTAINS(strstr(output, "@") + 1, "@");
    ASSERT_NOT_CONTAINS(output, "\033");
}

static void test_spoken_style_gives_bearings_and_no_map(void **state) {
    const char *level = "########\n#.....r#\n#+.@...#\n########\n";
    MockClient *ann = session_fixture_sign_up(session_fixture_set_up(state, level),
                                              screen_reader_terminal, "Ann", "");
    ASSERT_CONTAINS(mock_client_get_output(ann), "giant rat, 3 east, 1 north");
    ASSERT_CONTAINS(mock_client_get_output(ann), "; closed door, 2 west.");
    ASSERT_CONTAINS(mock_client_get_output(ann), "Open: 1 north, 3 east, 2 west.");
    ASSERT_NOT_CONTAINS(mock_client_get_output(ann), "#");
    ASSERT_NOT_CONTAINS(mock_client_enter_line(ann, "map"), "#");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "look rat"), "Giant rat: health 100%");
    assert_string_equal(mock_client_enter_line(ann, ""), "\r\n> ");
}

static void test_names_match_by_word_prefix_or_number(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *ann = session_fixture_sign_up(fixture, screen_reader_terminal, "Ann", "lamp");
    MockClient *bob = session_fixture_sign_up(fixture, screen_reader_terminal, "Bob", "");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "use potion"),
                    "Which one: healing potion or mana potion?");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "give 2 HEAL pot to bob"), "healing potion ×2");
    ASSERT_CONTAINS(mock_client_enter_line(bob, "drop 1"), "You drop the healing potion");
    ASSERT_CONTAINS(mock_client_enter_line(bob, "remove axe"), "You put away");
    ASSERT_CONTAINS(mock_client_enter_line(bob, "wield hand"), "You equip");
    ASSERT_CONTAINS(mock_client_enter_line(bob, "cast rage"), "Rage fills you");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "cast fireb at dragon"), "Which one");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "cast firebolt at dragon"),
                    "You see no \"dragon\"");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "use wand of doom"), "\"doom\" is not understood");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "use orb of doom"), "no \"orb of doom\"");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "frobnicate"), "no command \"frobnicate\"");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "n many"), "not a number");
}

static void test_partial_line_is_echoed_and_reprinted_after_message(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *ann = session_fixture_sign_up(fixture, full_screen_terminal, "Ann", "");
    MockClient *bob = session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "");
    mock_client_type_text(ann, "/spoken\r");
    assert_string_equal(mock_client_type_text(ann, "lo界\b"), "lo界\b \b\b \b");
    ann->received.length = 0;
    mock_client_enter_line(bob, "say hello");
    assert_string_equal(mock_client_get_output(ann), "\r\nBob says: hello\r\n> lo");
    ASSERT_CONTAINS(mock_client_type_text(ann, "ok\r"), "closed door, 1 east, 1 north");
    mock_client_type_text(ann, "screen\r");
    ASSERT_CONTAINS(mock_client_get_screen(ann), "In sight");
    ASSERT_CONTAINS(mock_client_enter_line(bob, "screen"), "does not offer");
}

static void test_style_chosen_at_login_is_stored(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    ASSERT_CONTAINS(mock_client_type_text(session_fixture_connect(fixture, full_screen_terminal),
                                          "/spoken\rAnn\rpassword\rpassword\r\r"),
                    "Open: ");
    ASSERT_CONTAINS(mock_client_type_text(session_fixture_connect(fixture, full_screen_terminal),
                                          "Ann\rpassword\r"),
                    "Open: ");
}

static void test_queued_lines_wait_for_auto_action_and_new_key_stops_it(void **state) {
    SessionFixture *fixture =
        session_fixture_set_up(state, "###########################\n#<@.......................#\n"
                                      "###########################\n");
    MockClient *ann = session_fixture_sign_up(fixture, screen_reader_terminal, "Ann", "");
    ASSERT_CONTAINS(mock_client_type_text(ann, "e 5\nlook stairs\n"), "(6 west)");
    mock_client_send(ann, "e 15\nwait\n", strlen("e 15\nwait\n"));
    session_fixture_advance(fixture, 110);
    ASSERT_CONTAINS(mock_client_type_text(ann, "look stairs\n"), "(10 west)");
}

static void test_commands_match_player_language_and_english(void **) {
    SessionFixture *fixture = session_fixture_new(TWO_ROOMS);
    MessageCatalog *message_catalog = &fixture->world->definitions.message_catalog;
    MessageCatalog original_catalog = *message_catalog;
    const char **texts = NEW_ARRAY(const char *, message_catalog->message_count);
    memcpy(texts, original_catalog.languages.items[0].texts,
           (size_t)message_catalog->message_count * sizeof *texts);
    texts[LABEL_NORTH] = "север|с";
    texts[LABEL_WORD_DROP] = "пусни";
    texts[world_find_item(fixture->world, "potion_heal")->appearance.name] =
        "лечебна отвара|лечебната отвара";
    message_catalog->languages.items =
        (Language[]){original_catalog.languages.items[0], {"bg", "Български", texts}};
    message_catalog->languages.count = 2;

    MockClient *ann = session_fixture_sign_up(fixture, screen_reader_terminal, "Ann", "");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "lang"), "bg (Български)");
    mock_client_enter_line(ann, "lang бълг");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "С"), "Open: 1 север");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "Пусни отв"), "You drop the лечебна отвара.");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "drop healing"), "You drop the лечебна отвара.");
    mock_client_disconnect(ann);
    *message_catalog = original_catalog;
    free(texts);
    session_fixture_free(fixture);
}

// Enters the number of the dialogue choice that contains `expected`.
static const char *choose_reply(MockClient *client, const char *expected) {
    const char *text = mock_client_get_output(client);
    ASSERT_CONTAINS(text, expected);
    const char *line = strstr(text, expected);
    while (line[-1] != '\n')
        line--;
    return mock_client_enter_line(client, (char[]){*line, '\0'});
}

static bool enter_and_search(MockClient *client, const char *line, const char *expected,
                             Buffer *transcript) {
    buffer_append_text(transcript, mock_client_enter_line(client, line));
    return strstr(mock_client_get_output(client), expected) != nullptr;
}

// Whether the first entry of `report`, which is the nearest creature if any, is within 2 cells.
static bool is_first_entry_nearby(const char *report) {
    const char *entry = strstr(report, "You see: ");
    for (; entry && !strchr(";.(", *entry); entry++)
        if (*entry == ',' && strtol(entry + 1, nullptr, 10) > 2)
            return false;
    return entry != nullptr;
}

// Attacks nearby enemies, rests, and otherwise repeats `line`, until the output has `expected`.
static void repeat_until(MockClient *client, const char *line, const char *expected) {
    Buffer transcript = {};
    for (int attempt = 0; attempt < 300 && !strstr(buffer_get_text(&transcript), expected);
         attempt++) {
        if (enter_and_search(client, "look", "badly hurt", &transcript))
            enter_and_search(client, "heal", "", &transcript);
        else if (is_first_entry_nearby(mock_client_get_output(client)) &&
                 !enter_and_search(client, "attack", "No foe", &transcript))
            continue;
        if (enter_and_search(client, "rest", "rested", &transcript))
            enter_and_search(client, line, "", &transcript);
    }
    ASSERT_CONTAINS(buffer_get_text(&transcript), expected);
    ASSERT_NOT_CONTAINS(buffer_get_text(&transcript), "You wake");
    buffer_free(&transcript);
}

static void test_first_quest_can_be_completed_with_screen_reader(void **state) {
    MockClient *ann = session_fixture_sign_up(session_fixture_set_up(state, nullptr),
                                              screen_reader_terminal, "Ann", "");
    repeat_until(ann, "explore", "Hedda");
    repeat_until(ann, "talk hedda", "Type a number");
    choose_reply(ann, "The Red Trail");
    ASSERT_CONTAINS(choose_reply(ann, "I will do it"), "Follow the blood");
    repeat_until(ann, "explore", "nothing more to explore");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "map"), "stairs down");
    repeat_until(ann, "down", "depth 1");
    ASSERT_CONTAINS(mock_client_get_output(ann), "type follow");
    repeat_until(ann, "follow", "Kill the red-jawed bear");
    repeat_until(ann, "follow", "red-jawed bear,");
    repeat_until(ann, "attack bear", "Take the bell");
    repeat_until(ann, "up", "Wickhollow");
    repeat_until(ann, "talk hedda", "Quest done: The Red Trail");
}

static void test_every_command_mentioned_in_messages_exists(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *ann = session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    const MessageCatalog *message_catalog = &fixture->world->definitions.message_catalog;
    for (MessageId message_id = 0; message_id < message_catalog->message_count; message_id++) {
        if (message_id == LABEL_BUILDER_USAGE) // only a builder gets it, or has its commands
            continue;
        for (const char *cursor = message_catalog->languages.items[0].texts[message_id];
             (cursor = strstr(cursor, " /"));) {
            char line[FIXTURE_TEXT_SIZE];
            cursor += strlen(" /");
            snprintf(line, sizeof line, "%.*s\r\n\003", (int)strspn(cursor, LETTERS), cursor);
            ASSERT_NOT_CONTAINS(mock_client_type_text(ann, line), "no command");
        }
    }
    session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "join bob"), "You cannot go straight to Bob");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(test_printed_map_marks_explored_floor),
        SESSION_TEST(test_spoken_style_gives_bearings_and_no_map),
        SESSION_TEST(test_names_match_by_word_prefix_or_number),
        SESSION_TEST(test_partial_line_is_echoed_and_reprinted_after_message),
        SESSION_TEST(test_style_chosen_at_login_is_stored),
        SESSION_TEST(test_queued_lines_wait_for_auto_action_and_new_key_stops_it),
        cmocka_unit_test(test_commands_match_player_language_and_english),
        SESSION_TEST(test_every_command_mentioned_in_messages_exists),
        SESSION_TEST(test_first_quest_can_be_completed_with_screen_reader),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
