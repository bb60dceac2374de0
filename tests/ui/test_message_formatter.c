#include "cmocka_include.h"
#include "ui/message_formatter.h"

enum { TEMPLATE = 1, KOBOLD, HEDGEHOG };

static void assert_formatted(const char *template, Message message, const char *expected) {
    const char *texts[BUILTIN_MESSAGE_COUNT] = {"", template, "Kobold|der Kobold|den Kobold", "ёж",
                                                [LABEL_ARTICLE] = "the"};
    MessageFormatter formatter = {.language = &(Language){.texts = texts}};
    message.id = TEMPLATE;
    assert_string_equal(formatter_format_sentence(&formatter, &message), expected);
    formatter_free(&formatter);
}

static void test_forms_are_selected_and_then_capitalized(void **) {
    Message message = {.who.id = KOBOLD, .what.id = HEDGEHOG, .n = -12};
    assert_formatted("{who:2} trifft {who:3}, {who:9}.", message,
                     "Der Kobold trifft den Kobold, den Kobold.");
    assert_formatted("ау! {what:2} и {what}: {n}/{m}", message, "Ау! Ёж и ёж: -12/0");
    assert_formatted("¡{what} cae!", message, "¡Ёж cae!");
}

static void test_hero_names_and_chat_are_copied_verbatim(void **) {
    Message message = {.who.hero_name = "bob", .text = "a|b {who} %s. c"};
    assert_formatted("{who} says: {text}", message, "bob says: a|b {who} %s. c");
    assert_formatted("{text}", message, "a|b {who} %s. c");
}

static void test_malformed_placeholders_are_literal_text(void **) {
    assert_formatted("{x} {who {n:} {", (Message){}, "{x} {who {n:} {");
}

static void test_proper_name_drops_only_the_article_directly_before_it(void **) {
    Message message = {.who = {.id = HEDGEHOG, .is_proper = true}, .what.id = KOBOLD};
    assert_formatted("The {who} hits the {what}.", message, "Ёж hits the Kobold.");
    assert_formatted("The {what} hits the {who}. The {who} dies.", message,
                     "The Kobold hits ёж. Ёж dies.");
    assert_formatted("You bathe {who}.", message, "You bathe ёж.");
}

static void test_long_list_does_not_invalidate_earlier_results(void **) {
    MessageFormatter formatter = {};
    const char *earlier_result = formatter_format_number(&formatter, -1);
    for (int i = 0; i < 3 * FORMATTER_RESULT_COUNT; i++)
        formatter_add_to_list(&formatter, formatter_format_number(&formatter, i % 10));
    assert_int_equal(strlen(formatter_finish_list(&formatter)), 9 * FORMATTER_RESULT_COUNT - 2);
    assert_string_equal(earlier_result, "-1");
    formatter_free(&formatter);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_forms_are_selected_and_then_capitalized),
        cmocka_unit_test(test_hero_names_and_chat_are_copied_verbatim),
        cmocka_unit_test(test_malformed_placeholders_are_literal_text),
        cmocka_unit_test(test_proper_name_drops_only_the_article_directly_before_it),
        cmocka_unit_test(test_long_list_does_not_invalidate_earlier_results),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
