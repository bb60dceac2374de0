// Each form of each party and chat command word, in each language, runs that command.
#include <stdio.h>

#include "base/count_of.h"
#include "game/state/game_state.h"
#include "pair_fixture.h"
#include "ui/message_formatter.h"

typedef struct {
    MessageId word;
    const char *argument;
    MessageId argument_word; // if set, its translation is the argument
    const char *expected;    // in Bob's output, which is in English
} WordCase;

static void run_case(const char *language_code, const WordCase *word_case, const char *command) {
    void *state = (void *)&line_mode_terminal;
    ClientPair pair = pair_fixture_set_up_party(&state, LONG_HALL);
    char language_command[32];
    snprintf(language_command, sizeof language_command, "lang %s", language_code);
    mock_client_run_command(pair.ann, language_command);
    mock_client_run_command(pair.bob, "tell Ann hello");
    if (word_case->word == LABEL_WORD_REVIVE)
        pair_fixture_knock_out(pair.bob);
    if (word_case->word == LABEL_WORD_UNIGNORE)
        mock_client_run_command(pair.ann, "ignore Bob");
    mock_client_run_command(pair.ann, command);
    if (word_case->word == LABEL_WORD_UNIGNORE)
        assert_false(game_is_ignoring(session_get_hero(pair.ann->session), "bob"));
    else if (!strstr(mock_client_get_output(pair.bob), word_case->expected))
        fail_msg("%s: /%s gave:\n%s", language_code, command, mock_client_get_output(pair.ann));
    session_fixture_free(pair.fixture);
}

static void test_each_word_runs_its_command(void **) {
    static const WordCase cases[] = {
        {LABEL_WORD_ME, "waves", .expected = "* Ann waves"},
        {LABEL_WORD_REPLY, "yes", .expected = "Ann tells you: yes"},
        {LABEL_WORD_UNIGNORE, .argument = "Bob"},
        {LABEL_WORD_DISMISS, "Bob", .expected = "Ann has removed you"},
        {LABEL_WORD_PACE, .argument_word = LABEL_PACE_FAST, "pace to fast"},
        {LABEL_WORD_PACE, .argument_word = LABEL_PACE_SLOW, "pace to slow"},
        {LABEL_WORD_PACE, .argument_word = LABEL_PACE_NORMAL, "pace to normal"},
        {LABEL_WORD_PING, "", .expected = "Ann marks a spot"},
        {LABEL_WORD_REVIVE, "", .expected = "Ann helps you"},
        {LABEL_WORD_TRADE, "potion with Bob", .expected = "You put up"},
    };
    SessionFixture *fixture = session_fixture_new(LONG_HALL);
    VEC_EACH (language, fixture->world->definitions.message_catalog.languages) {
        MessageFormatter formatter = {.language = language};
        for (const WordCase *entry = cases; entry < cases + COUNT_OF(cases); entry++) {
            const char *word = nullptr;
            for (int i = 1;
                 (word = formatter_get_form(&formatter, language->texts[entry->word], i)); i++) {
                char command[128];
                snprintf(command, sizeof command, "%s %s", word,
                         entry->argument ? entry->argument
                                         : formatter_format_name(&formatter, entry->argument_word));
                run_case(language->code, entry, command);
            }
        }
        formatter_free(&formatter);
    }
    session_fixture_free(fixture);
}

static void test_translated_examples_work_as_written(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    static const struct {
        const char *language_command, *trade_command, *travel_command;
    } examples[] = {{"lang en", "trade 10 gold with Bob", "travel ping"},
                    {"lang de", "tausche 10 Gold mit Bob", "gehe marke"},
                    {"lang es", "cambiar 10 oro con Bob", "ir señal"},
                    {"lang bg", "размени 10 злато с Bob", "иди знак"}};
    session_get_hero(pair.ann->session)->record.gold = 10;
    for (int i = 0; i < COUNT_OF(examples); i++) {
        mock_client_run_command(pair.ann, examples[i].language_command);
        mock_client_run_command(pair.ann, examples[i].trade_command);
        ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann puts up 10 gold");
        mock_client_run_command(pair.bob, "decline");
        mock_client_run_command(pair.bob, i % 2 ? "ping 2 east" : "ping 3 east");
        mock_client_run_command(pair.ann, examples[i].travel_command);
        assert_int_equal(mock_client_get_position(pair.ann).x,
                         mock_client_get_position(pair.bob).x + 3 - i % 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_word_runs_its_command),
        ALL_MODE_TESTS(test_translated_examples_work_as_written),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
