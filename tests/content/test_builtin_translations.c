// The built-in languages are complete, fit an 80 by 24 screen, and have unambiguous commands.
#include "base/count_of.h"
#include "text/utf8.h"
#include "ui/message_formatter.h"
#include "world_fixture.h"

static constexpr int LINE_WIDTH = 80;
static constexpr int NOTICE_WIDTH = 76;    // the notice line below the map
static constexpr int WIDE_MENU_WIDTH = 76; // inside the frame of a menu that fills the screen
static constexpr int MENU_WIDTH = 50;  // inside the frame of a menu that leaves the panel visible
static constexpr int PANEL_WIDTH = 24; // at 80 columns
static constexpr int NAME_WIDTH = 17;  // in the panel, between a glyph and a health bar
static constexpr int METER_LABEL_WIDTH = 2;

static int load_builtin_world(void **state) {
    *state = world_fixture_load_builtin();
    return 0;
}

static int free_world(void **state) {
    world_loader_free_world(*state);
    return 0;
}

static void test_builtin_translations_are_complete(void **state) {
    const World *world = *state;
    static const char *const codes[] = {"en", "bg", "de", "es"};
    for (int i = 0; i < COUNT_OF(codes); i++)
        assert_non_null(world_fixture_get_text(world, codes[i], NOTE_SAY));
    Buffer report = {};
    translation_audit_list_gaps(world, &report);
    assert_string_equal(buffer_get_text(&report), "");
    buffer_free(&report);
}

static void assert_max_width(int width, const char *text) {
    if (utf8_get_width(text) > width)
        fail_msg("wider than %d columns: %s", width, text);
}

static void test_hints_and_key_lines_fit_80_columns(void **state) {
    const World *world = *state;
    static const struct {
        MessageId first, last;
        int width;
    } label_ranges[] = {
        {LABEL_HELP_KEY, LABEL_HINT_CHAT, NOTICE_WIDTH},
        {LABEL_TYPED_MOVE, LABEL_TYPED_CHAT, LINE_WIDTH},
        {LABEL_PAGE_KEYS, LABEL_TRADE_KEYS, WIDE_MENU_WIDTH},
        {LABEL_HELP_KEYS, LABEL_HELP_GOES_ON, WIDE_MENU_WIDTH},
        {LABEL_INVENTORY_KEYS, LABEL_INVENTORY_KEYS, MENU_WIDTH},
        {LABEL_SKILLS_KEYS, LABEL_SKILLS_KEYS, MENU_WIDTH},
        {LABEL_DIALOGUE_KEYS, LABEL_TRADE_KEYS, MENU_WIDTH},
        {LABEL_HP, LABEL_XP, METER_LABEL_WIDTH},
    };
    VEC_EACH (language, world->definitions.message_catalog.languages) {
        MessageFormatter formatter = {.language = language};
        for (int i = 0; i < COUNT_OF(label_ranges); i++) {
            assert_true(label_ranges[i].first <= label_ranges[i].last);
            for (MessageId label = label_ranges[i].first; label <= label_ranges[i].last; label++)
                assert_max_width(label_ranges[i].width,
                                 FORMAT_MESSAGE(&formatter, label,
                                                .who.hero_name = "Sixteenlettersxx", .n = 99));
        }
        formatter_free(&formatter);
    }
}

static void test_key_lines_fit_80_columns_with_a_countdown(void **state) {
    const World *world = *state;
    VEC_EACH (language, world->definitions.message_catalog.languages) {
        MessageFormatter formatter = {.language = language};
        for (MessageId label = LABEL_LOOK_KEYS; label <= LABEL_LEVEL_KEYS; label++)
            assert_max_width(NOTICE_WIDTH,
                             FORMAT_MESSAGE(&formatter, LABEL_COUNTDOWN, .n = 60,
                                            .text = FORMAT_MESSAGE(&formatter, label)));
        formatter_free(&formatter);
    }
}

static void test_names_fit_the_status_panel(void **state) {
    const World *world = *state;
    VEC_EACH (language, world->definitions.message_catalog.languages) {
        MessageFormatter formatter = {.language = language};
        VEC_EACH (monster, world->monsters)
            assert_max_width(NAME_WIDTH,
                             formatter_format_name(&formatter, monster->appearance.name));
        VEC_EACH (npc, world->npcs)
            assert_max_width(NAME_WIDTH, formatter_format_name(&formatter, npc->appearance.name));
        VEC_EACH (item, world->definitions.items)
            assert_max_width(PANEL_WIDTH - 2,
                             formatter_format_name(&formatter, item->appearance.name));
        VEC_EACH (quest, world->quests)
            assert_max_width(PANEL_WIDTH, formatter_format_name(&formatter, quest->title));
        VEC_EACH (template, world->levels)
            assert_max_width(PANEL_WIDTH, formatter_format_name(&formatter, template->name));
        formatter_free(&formatter);
    }
}

static bool is_command(MessageId label) {
    return (label >= LABEL_NORTH && label <= LABEL_NORTH_WEST) ||
           (label >= LABEL_WORD_RUN && label < LABEL_ARG_DIRECTION);
}

// Returns a command other than `except` that has `word` among its forms, or MESSAGE_ID_NONE.
static MessageId find_command(const Language *language, const char *word, MessageId excluded) {
    MessageFormatter formatter = {.language = language};
    MessageId found = MESSAGE_ID_NONE;
    for (MessageId label = 0; label < BUILTIN_MESSAGE_COUNT; label++) {
        const char *form = nullptr;
        for (int i = 1; is_command(label) &&
                        (form = formatter_get_form(&formatter, language->texts[label], i));
             i++)
            found = label != excluded && strcmp(form, word) == 0 ? label : found;
    }
    formatter_free(&formatter);
    return found;
}

static void test_command_words_are_unique_and_do_not_shadow_english(void **state) {
    const MessageCatalog *catalog = &((const World *)*state)->definitions.message_catalog;
    VEC_EACH (language, catalog->languages) {
        MessageFormatter formatter = {.language = language};
        for (MessageId label = 0; label < BUILTIN_MESSAGE_COUNT; label++) {
            const char *word = nullptr;
            for (int i = 1; is_command(label) &&
                            (word = formatter_get_form(&formatter, language->texts[label], i));
                 i++) {
                // "o" is a direction (Ost, oeste), which has priority over the abbreviation of
                // "explore".
                bool shadows_english =
                    strcmp(word, "o") != 0 && find_command(catalog->languages.items, word, label);
                if (shadows_english || find_command(language, word, label))
                    fail_msg("%s: \"%s\" names two commands", language->code, word);
            }
        }
        formatter_free(&formatter);
    }
}

static void test_slash_commands_in_texts_exist(void **state) {
    const MessageCatalog *catalog = &((const World *)*state)->definitions.message_catalog;
    Buffer word = {};
    VEC_EACH (language, catalog->languages) {
        for (MessageId message_id = 0; message_id < catalog->message_count; message_id++) {
            for (const char *next = language->texts[message_id]; (next = strstr(next, " /"));) {
                next += 2;
                word.length = 0;
                buffer_append(&word, next, strcspn(next, " .,;{"));
                if (word.length &&
                    !find_command(language, buffer_get_text(&word), MESSAGE_ID_NONE) &&
                    !find_command(catalog->languages.items, buffer_get_text(&word),
                                  MESSAGE_ID_NONE))
                    fail_msg("%s: there is no /%s", language->code, buffer_get_text(&word));
            }
        }
    }
    buffer_free(&word);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_builtin_translations_are_complete),
        cmocka_unit_test(test_hints_and_key_lines_fit_80_columns),
        cmocka_unit_test(test_key_lines_fit_80_columns_with_a_countdown),
        cmocka_unit_test(test_names_fit_the_status_panel),
        cmocka_unit_test(test_command_words_are_unique_and_do_not_shadow_english),
        cmocka_unit_test(test_slash_commands_in_texts_exist),
    };
    return cmocka_run_group_tests(tests, load_builtin_world, free_world);
}
