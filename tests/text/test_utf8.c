#include "cmocka_include.h"
#include "text/utf8.h"

static void assert_transforms(void (*transform)(Buffer *, const char *), const char *text,
                              const char *expected) {
    Buffer out = {};
    transform(&out, text);
    assert_string_equal(buffer_get_text(&out), expected);
    buffer_free(&out);
}

static void test_width_counts_columns(void **) {
    assert_int_equal(utf8_get_width("aя界e\u0301"), 5);
    assert_int_equal(utf8_fit_prefix("a界b", 2), 1);
    assert_int_equal(utf8_fit_prefix("e\u0301x", 1), 3);
}

static void test_wrap_prefers_spaces_and_always_advances(void **) {
    const char *rest = nullptr;
    assert_int_equal(utf8_wrap_line("one two three", 7, &rest), 7);
    assert_string_equal(rest, "three");
    assert_int_equal(utf8_wrap_line("unbroken", 3, &rest), 3);
    assert_int_equal(utf8_wrap_line("界界", 1, &rest), 3);
    assert_string_equal(rest, "界");
}

static void test_sanitize_keeps_only_printable_text(void **) {
    assert_transforms(utf8_sanitize, "  a\a\033b\xc2\x9b\r\n\tc ", "ab c");
    assert_transforms(utf8_sanitize, "a\u202eb\u202c\u2028\u200b", "ab");
    assert_transforms(utf8_sanitize, "\u0301e\u0301 x\u0300\u0301\u0302\u0303", "é x\u0300\u0301");
    assert_transforms(utf8_sanitize, "a\xff", "a\ufffd");
}

static void test_printable_string_allows_emoji_sequences(void **) {
    assert_true(utf8_is_printable_string("Pit 🧙\u200d♂\ufe0f 1\ufe0f\u20e3"));
    assert_true(utf8_is_printable_string("🏴\U000e0067\U000e0062\U000e007f"));
    assert_false(utf8_is_printable_string("P\u200dit"));
    assert_false(utf8_is_printable_string("\ufe0f"));
    assert_false(utf8_is_printable_string("é\033"));
    assert_false(utf8_is_printable_string("a\xff"));
}

static void test_fold_ignores_case_and_form(void **) {
    assert_transforms(utf8_fold_case, "ＢＯＢ Straße ЯНЕ\u0308", "bob strasse янё");
    assert_transforms(utf8_fold_case_and_accents, "Poción", "pocion");
}

static void test_transliteration_yields_printable_ascii(void **) {
    const char *text = "äЯжß─│╯■›…×“»¿←界\033";
    for (const char *expected = "aAzs-|+#>.x\"\"?<??"; *expected; expected++)
        assert_int_equal(utf8_to_ascii(utf8_decode_next(&text)), *expected);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_width_counts_columns),
        cmocka_unit_test(test_wrap_prefers_spaces_and_always_advances),
        cmocka_unit_test(test_sanitize_keeps_only_printable_text),
        cmocka_unit_test(test_printable_string_allows_emoji_sequences),
        cmocka_unit_test(test_fold_ignores_case_and_form),
        cmocka_unit_test(test_transliteration_yields_printable_ascii),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
