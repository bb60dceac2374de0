// Names, descriptions, menus and typed commands for items with state.
#include "base/count_of.h"
#include "item_fixture.h"
#include "session/session_fixture.h"

static const char room_level[] = "#######\n#@...d#\n#.....#\n#######\n";

static MockClient *sign_up(void **state, const char *level_text, TerminalCapabilities terminal) {
    *state = session_fixture_new_with_world(item_fixture_load_world(level_text, nullptr));
    return session_fixture_sign_up(*state, terminal, "Ann", "");
}

static Hero *get_hero(const MockClient *client) {
    return session_get_hero(client->session);
}

static void add_item(MockClient *client, const char *id) {
    item_fixture_add(client->fixture->game, get_hero(client), id, 1);
}

static void test_names_and_descriptions_show_state_in_every_language(void **state) {
    static const char *const expected_texts[][6] = {
        {"lang en", "wand (1 charge)", "wand (3 charges)", "torch (fuel 40%)",
         "on a hit: fire damage 2", "enchantment +2"},
        {"lang de", "wand (1 Ladung)", "wand (3 Ladungen)", "torch (Brennstoff 40%)",
         "bei einem Treffer: ", "Verzauberung +2"},
        {"lang es", "wand (1 carga)", "wand (3 cargas)", "torch (combustible 40%)",
         "al golpear: ", "encantamiento +2"},
        {"lang bg", "wand (1 заряд)", "wand (3 заряда)", "torch (гориво 40%)",
         "при удар: ", "омагьосване +2"}};
    MockClient *ann = sign_up(state, room_level, line_mode_terminal);
    mock_client_resize(ann, 200, 50);
    const char *const ids[] = {"wand:1", "wand", "torch:40", "sword+2:flaming", "rune"};
    for (int i = 0; i < COUNT_OF(ids); i++)
        add_item(ann, ids[i]);
    for (int i = 0; i < COUNT_OF(expected_texts); i++) {
        mock_client_enter_line(ann, expected_texts[i][0]);
        const char *output = mock_client_enter_line(ann, "inventory");
        ASSERT_CONTAINS(output, "sword +2 (flaming)");
        for (int j = 1; j < COUNT_OF(expected_texts[i]); j++)
            ASSERT_CONTAINS(output, expected_texts[i][j]);
    }
    ASSERT_CONTAINS(mock_client_enter_line(ann, "drop wand 3 charges"), "wand (3 заряда)");
}

static void test_descriptions_list_the_effects_of_equipment(void **state) {
    MockClient *ann = sign_up(state, room_level, line_mode_terminal);
    mock_client_resize(ann, 200, 50);
    const char *const ids[] = {"mail+2:warded", "ring", "oil", "crystal", "casket"};
    for (int i = 0; i < COUNT_OF(ids); i++)
        add_item(ann, ids[i]);
    const char *output = mock_client_enter_line(ann, "inventory");
    ASSERT_CONTAINS(output, "health +5, armour +2, when hurt: damage 7");
    ASSERT_CONTAINS(output, "resists all damage 50%");
    ASSERT_CONTAINS(output, "heals 1 each turn");
    ASSERT_CONTAINS(output, "turns of fuel +50 (only: torch)");
    ASSERT_CONTAINS(output, "charges +2");
    ASSERT_CONTAINS(output, "gives sword +1 ×2 (if wearing sword +2)");
    ASSERT_CONTAINS(output, "turns of fuel when full: 200");
}

static void check_typed_commands(void **state, TerminalCapabilities terminal) {
    MockClient *ann = sign_up(state, room_level, terminal);
    const char *const ids[] = {"rod", "wand", "wand:1", "sword+1", "sword+2:flaming", "dawn"};
    for (int i = 0; i < COUNT_OF(ids); i++)
        add_item(ann, ids[i]);
    ASSERT_CONTAINS(mock_client_enter_line(ann, "use wand"),
                    "Which one: wand (3 charges) or wand (1 charge)?");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "use wand 1 at dummy"), "You use up the wand.");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "use wand dummy"), "Charges left: 2.");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "drop sword"), "Which one: sword +1 or sword +2");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "drop flaming"), "the sword +2 (flaming).");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "use sword"), "You equip the sword +1.");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "remove sword"), "You put away the sword +1.");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "drop sword +1"), "You drop the sword +1.");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "use dawn"), "You equip Dawnbringer.");
    ASSERT_INVENTORY(get_hero(ann), "rod x1, wand:2 x1, sword x1");
}

static void test_typed_commands_tell_variants_apart_in_line_mode(void **state) {
    check_typed_commands(state, line_mode_terminal);
}

static void test_typed_commands_tell_variants_apart_in_spoken_mode(void **state) {
    check_typed_commands(state, screen_reader_terminal);
}

static void test_row_number_still_names_an_item_whose_charges_or_fuel_changed(void **state) {
    MockClient *ann = sign_up(state, room_level, line_mode_terminal);
    add_item(ann, "wand");
    mock_client_enter_line(ann, "inventory");
    mock_client_enter_line(ann, "use 1");
    mock_client_enter_line(ann, "use 1");
    mock_client_enter_line(ann, "remove 3");
    ASSERT_INVENTORY(get_hero(ann), "wand:1 x1, torch:99 x1");
}

static void test_full_screen_menu_and_panel_show_state(void **state) {
    MockClient *ann = sign_up(state, room_level, full_screen_terminal);
    add_item(ann, "sword+1");
    add_item(ann, "sword+2:flaming");
    add_item(ann, "wand");
    ASSERT_CONTAINS(mock_client_get_screen(ann), "fuel 100%");
    mock_client_type_text(ann, "i");
    ASSERT_CONTAINS(mock_client_get_screen(ann), "sword +2 (flaming)");
    mock_client_type_text(ann, "2");
    ASSERT_EQUIPPED(get_hero(ann), SLOT_WEAPON, "sword+2:flaming");
    ASSERT_CONTAINS(mock_client_get_screen(ann), "fuel 99%");
    mock_client_type_text(ann, "i2\r");
    mock_client_type_text(ann, "/drop sword +1\r");
    ASSERT_INVENTORY(get_hero(ann), "wand:2 x1, sword x1");
}

static void test_shop_lists_and_sells_variants_by_name(void **state) {
    MockClient *ann =
        sign_up(state, "level|1|Shop\n#@1#\nlegend|1|person|smith\nend\n", screen_reader_terminal);
    item_fixture_add(ann->fixture->game, get_hero(ann), "gold", 150);
    mock_client_enter_line(ann, "talk");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "wares"), "Sword +2, 150 gold");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "sword +2"), "You buy the sword +2");
}

// Returns all that Bob receives while Ann equips one item and drops another. The caller frees it.
static char *record_observer_output(TerminalCapabilities terminal, const char *id) {
    void *state = nullptr;
    MockClient *ann = sign_up(&state, room_level, line_mode_terminal);
    MockClient *bob = session_fixture_sign_up(state, terminal, "Bob", "");
    item_fixture_add(ann->fixture->game, get_hero(ann), id, 2);
    mock_client_enter_line(ann, "use bow");
    mock_client_enter_line(ann, "drop bow");
    mock_client_enter_line(ann, "south");
    ASSERT_INVENTORY(get_hero(ann), "");
    Buffer output = {};
    buffer_append_text(&output, buffer_get_text(&bob->received));
    buffer_append_text(&output, mock_client_enter_line(bob, "/look bow"));
    session_fixture_tear_down(&state);
    buffer_append_byte(&output, 0);
    return output.bytes;
}

static void test_observer_receives_the_same_bytes_whatever_the_state(void **) {
    TerminalCapabilities terminals[] = {full_screen_terminal, line_mode_terminal,
                                        screen_reader_terminal};
    for (int i = 0; i < COUNT_OF(terminals); i++) {
        char *plain_output = record_observer_output(terminals[i], "bow");
        char *variant_output = record_observer_output(terminals[i], "bow+3:flaming");
        ASSERT_CONTAINS(plain_output, "bow");
        assert_string_equal(plain_output, variant_output);
        free(plain_output);
        free(variant_output);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(test_names_and_descriptions_show_state_in_every_language),
        SESSION_TEST(test_descriptions_list_the_effects_of_equipment),
        SESSION_TEST(test_typed_commands_tell_variants_apart_in_line_mode),
        SESSION_TEST(test_typed_commands_tell_variants_apart_in_spoken_mode),
        SESSION_TEST(test_row_number_still_names_an_item_whose_charges_or_fuel_changed),
        SESSION_TEST(test_full_screen_menu_and_panel_show_state),
        SESSION_TEST(test_shop_lists_and_sells_variants_by_name),
        cmocka_unit_test(test_observer_receives_the_same_bytes_whatever_the_state),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, nullptr, nullptr);
}
