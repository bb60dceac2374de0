// Fuzzes session input: at login, in line mode and in full-screen mode. A second player is present
// as a target for chat, item transfers and spectating, and has invited the first to a party.
#include "base/count_of.h"
#include "scripted_session.h"
#include "target.h"

// Bits of the selector. The bits from CLASS_SHIFT upward select the hero class.
enum {
    SELECT_FULL_SCREEN = 1,
    SELECT_SCREEN_READER = 2,
    SELECT_LOGIN = 4,
    SELECT_SMALL_TERMINAL = 8
};
static constexpr int CLASS_SHIFT = 4;

static World *world;

static void set_up(SeedList *seeds) {
    static const char level_text[] = "############\n"
                                     "#@...+..r..#\n"
                                     "#....#..~.>#\n"
                                     "############\n";
    static const char *const arguments[] = {
        "", " bob", " 2 potion to bob", " north", " 1 at rat", " bob hi", " slow", " ping"};
    static const char keys[] = "ll\t\033[Bia\033za\rx\033[C\rmf\r?q/say hi\rLo>C";
    static const char party_keys[] = "F!Rx\033[C!m!/party\rq/travel ping\r/watch bob\rhi\r\033[A";
    static const char login_input[] = "/ascii\r\nЯна\r\npassword\r\npassword\r\n2\r\nlook\r\n";
    Buffer text = {};
    world = world_loader_load_level_text("level", level_text, &text);
    assert_string_equal(buffer_get_text(&text), "");

    const Language *english = &world->definitions.message_catalog.languages.items[0];
    for (MessageId word = LABEL_WORD_RUN; word <= LABEL_WORD_PRIVATE; word++) {
        const char *aliases = english->texts[word];
        if (word != LABEL_WORD_ACCEPT && word != LABEL_WORD_DECLINE)
            buffer_append_text(&text, "accept\r\n");
        for (int i = 0; i < COUNT_OF(arguments); i++)
            buffer_format(&text, "%.*s%s\r\n", (int)strcspn(aliases, "|"), aliases, arguments[i]);
        target_add_seed(seeds, (int)word << CLASS_SHIFT, text.bytes, text.length);
        text.length = 0;
    }
    VEC_EACH (language, world->definitions.message_catalog.languages) {
        buffer_format(&text, "/lang %s\r%s", language->code, keys);
        target_add_seed(seeds, SELECT_FULL_SCREEN, text.bytes, text.length);
        text.length = 0;
        buffer_format(&text, "/lang %s\r/accept\r%s", language->code, party_keys);
        target_add_seed(seeds, SELECT_FULL_SCREEN, text.bytes, text.length);
        text.length = 0;
    }
    buffer_free(&text);
    target_add_seed(seeds, SELECT_FULL_SCREEN | SELECT_SMALL_TERMINAL, keys, sizeof keys - 1);
    target_add_seed(seeds, SELECT_LOGIN, login_input, sizeof login_input - 1);
}

static void run_input(uint8_t selector, const char *bytes, size_t length) {
    SessionFixture *fixture = session_fixture_new_with_world(world);
    TerminalCapabilities terminal =
        selector & SELECT_FULL_SCREEN ? full_screen_terminal : line_mode_terminal;
    terminal.has_screen_reader = selector & SELECT_SCREEN_READER;
    if (selector & SELECT_SMALL_TERMINAL)
        terminal.columns = terminal.rows = 1 + selector / 6;
    char class_choice[] = {
        (char)('1' + (selector >> CLASS_SHIFT) % world->definitions.classes.count), '\0'};
    MockClient *other_player = session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "1");
    MockClient *player = selector & SELECT_LOGIN
                             ? session_fixture_connect(fixture, terminal)
                             : session_fixture_sign_up(fixture, terminal, "Ann", class_choice);
    player->is_gmcp_enabled = other_player->is_gmcp_enabled = true;
    mock_client_type_text(other_player, "watchable on\ninvite ann\ntell ann hi\n");

    Rng rng = {selector};
    for (size_t offset = 0, chunk_length = 0; offset < length && player->session;
         offset += chunk_length) {
        chunk_length = target_pick_chunk_length(&rng, length - offset);
        mock_client_send(player, bytes + offset, chunk_length);
        session_fixture_advance(fixture, rng_roll_below(&rng, 150));
    }
    session_fixture_advance(fixture, 1000);
    scripted_session_assert_valid_output(player);
    target_assert_valid_text(other_player->received.bytes, other_player->received.length, "\r\n");
    scripted_session_free_fixture(fixture);
}

static void tear_down(void) {
    world_loader_free_world(world);
}

const FuzzTarget target_commands = {"commands", set_up, run_input, tear_down};
