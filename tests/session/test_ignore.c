// The commands /ignore and /unignore.
#include "pair_fixture.h"

static bool is_ignoring(const MockClient *client, const char *folded_name) {
    return game_is_ignoring(session_get_hero(client->session), folded_name);
}

static void assert_unignore_never_starts_ignoring(MockClient *ann) {
    ASSERT_CONTAINS(mock_client_run_command(ann, "unignore Bob"), "You are not ignoring bob");
    assert_false(is_ignoring(ann, "bob"));
    mock_client_run_command(ann, "ignore Bob");
    assert_true(is_ignoring(ann, "bob"));
    for (int i = 0; i < 2; i++) {
        mock_client_run_command(ann, "unignore BOB");
        assert_false(is_ignoring(ann, "bob"));
    }
}

static void test_unignore_never_starts_ignoring(void **state) {
    assert_unignore_never_starts_ignoring(pair_fixture_set_up(state, LONG_HALL).ann);
}

// That world defines "unignore" as a second form of "ignore".
static void test_unignore_works_with_the_world_exported_by_0_1_0(void **state) {
    Buffer diagnostics = {};
    World *world = world_loader_load_path(RELEASED_WORLD_PATH, &diagnostics);
    if (!world)
        fail_msg("%s", buffer_get_text(&diagnostics));
    buffer_free(&diagnostics);
    SessionFixture *fixture = *state = session_fixture_new_with_world(world);
    assert_string_equal(
        world->definitions.message_catalog.languages.items[0].texts[LABEL_WORD_IGNORE],
        "ignore|unignore");
    session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "");
    MockClient *ann = session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    assert_unignore_never_starts_ignoring(ann);
    mock_client_run_command(ann, "lang de");
    ASSERT_CONTAINS(mock_client_run_command(ann, "unignore Bob"), "Du ignorierst bob nicht");
    ASSERT_CONTAINS(mock_client_run_command(ann, "beachte Bob"), "Du ignorierst bob nicht");
}

static void test_unknown_name_is_an_error(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "ignore Zed"), "no hero called zed");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "unignore Zed"), "not ignoring zed");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "ignore"), "ignoring nobody");
}

static void test_offline_hero_with_full_mailbox_can_be_ignored(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    mock_client_run_command(pair.bob, "quit");
    pair.fixture->response_status = RESPONSE_MAILBOX_FULL;
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "ignore Bob"), "You are ignoring bob");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "unignore Bob"), "You hear bob again");
}

static void test_ignored_tell_does_not_redirect_reply(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    mock_client_run_command(pair.ann, "ignore Bob");
    mock_client_run_command(pair.bob, "tell Ann hello");
    mock_client_run_command(pair.bob, "me waves");
    assert_string_equal(mock_client_get_output(pair.ann), "");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "reply hello"), "Nobody has told you");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ALL_MODE_TESTS(test_unignore_never_starts_ignoring),
        SESSION_TEST(test_unignore_works_with_the_world_exported_by_0_1_0),
        ALL_MODE_TESTS(test_unknown_name_is_an_error),
        ALL_MODE_TESTS(test_offline_hero_with_full_mailbox_can_be_ignored),
        ALL_MODE_TESTS(test_ignored_tell_does_not_redirect_reply),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
