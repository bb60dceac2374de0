#include "base/count_of.h"
#include "cmocka_include.h"
#include "text_file/ini_parser.h"

static ValueType get_value_type(void *, const char *key) {
    if (strcmp(key, "text") == 0 || strcmp(key, "name") == 0)
        return VALUE_TEXT;
    return strcmp(key, "n") == 0 || strcmp(key, "max n") == 0 ? VALUE_TOKENS : VALUE_UNKNOWN;
}

static void add_heading(void *output, const char *heading, int) {
    buffer_format(output, "[%s]", heading ? heading : "?");
}

static void add_entry(void *output, const char *key, const char *value, int) {
    buffer_format(output, "%s<%s>", key, value);
}

typedef struct {
    const char *input;
    const char *expected_entries;
    const char *expected_message; // the start of the only error or warning, if there is one
} TestCase;

static void assert_parses(const TestCase *cases, int case_count) {
    for (const TestCase *test = cases; test < cases + case_count; test++) {
        Diagnostics messages = {};
        Buffer output = {};
        TextFile file = {.path = "f", .errors = &messages, .warnings = &messages};
        text_file_decode(&file, test->input, strlen(test->input));
        ini_parse(&file, &(IniHandler){&output, get_value_type, add_heading, add_entry});
        assert_string_equal(buffer_get_text(&output), test->expected_entries);
        const char *expected = test->expected_message ? test->expected_message : "";
        if (messages.count != (*expected != '\0') ||
            strncmp(buffer_get_text(&messages.text), expected, strlen(expected)) != 0)
            fail_msg("input \"%s\" produced diagnostics \"%s\"", test->input,
                     buffer_get_text(&messages.text));
        text_file_free(&file);
        buffer_free(&output);
        diagnostics_free(&messages);
    }
}

static void test_comment_gap_depends_on_value_type(void **) {
    static const TestCase cases[] = {
        {"n = 5 ; weak", "n<5>", nullptr},
        {"n = 5\t#weak", "n<5>", nullptr},
        {"n = a#b;c", "n<a#b;c>", nullptr},
        {"n = #", "n<#>", nullptr},
        {"n = ; # a semicolon", "n<;>", nullptr},
        {"text = a\tb\t# c", "text<a b>", nullptr},
        {"text = a  ;b", "text<a>", nullptr},
        {"text = Take door #3; run", "text<Take door #3; run>", nullptr},
        {"text = #1 server", "text<#1 server>", nullptr},
        {"text = oui ; non", "text<oui ; non>", "f:1: \"; non\" is read as text"},
        {"text = ; later", "text<; later>", "f:1: \"; later\" is read as text"},
        {"text = Run.  #3 is open", "text<Run.>", "f:1: \"#3 is open\" is read as a comment"},
        {"[ a ]\t; b\n; c\n#n = 1", "[a]", nullptr},
    };
    assert_parses(cases, COUNT_OF(cases));
}

static void test_quotes_protect_a_whole_value(void **) {
    static const TestCase cases[] = {
        {"text = \"a  # b\"  # c", "text<a  # b>", nullptr},
        {"text = 'a ; b' # c", "text<a ; b>", nullptr},
        {"text = \"'Evening.'\"", "text<'Evening.'>", nullptr},
        {"text = \"Run\" #3 said", "text<\"Run\" #3 said>", nullptr},
        {"text = 'Tis cold  ; don't change", "text<'Tis cold>", nullptr},
        {"text = \"one\n  two\"", "text<one two>", nullptr},
        {"n = \" ; swamp", "n<\">", nullptr},
        {"n = 'my #1.db' ; c", "n<my #1.db>", nullptr},
    };
    assert_parses(cases, COUNT_OF(cases));
}

static void test_indented_line_continues_unless_it_is_a_key_or_comment(void **) {
    static const TestCase cases[] = {
        {"text = a\n  rock: b\n  [he laughs]", "text<a rock: b [he laughs]>", nullptr},
        {"text = a\n  # b\n  ;c\n  #n = 1\n  d", "text<a d>", nullptr},
        {"text = a\n  max n = 1\n    [b]", "text<a>max n<1>[b]", nullptr},
        {"text = a\n  typo = 1", "text<a>typo<1>", nullptr},
        {"n = a,\n  b\n  #2\n  name: c d", "n<a, b>name<c d>", nullptr},
        {"text = a\n  #3 b", "text<a #3 b>", "f:2: this indented line is read as text"},
        {"text = a\n  #b", "text<a>", "f:2: this indented line is read as a comment"},
        {"text = a\n  n: 12 ; b", "text<a>n<12>", "f:2: this indented line is read as a key"},
        {"text = a\n  n: dear.", "text<a n: dear.>", "f:2: this indented line is read as text"},
        {"text = a\n  name: b", "text<a name: b>", "f:2: this indented line is read as text"},
    };
    assert_parses(cases, COUNT_OF(cases));
}

static void test_malformed_input_gives_one_error(void **) {
    static const TestCase cases[] = {
        {"n = 1\r\nb\rname = c", "n<1>name<c>", "f:2: expected key = value"},
        {"[a] b", "[?]", "f:1: a heading is"},
        {"n = 1\n\ntext = \xe9\nname = \xe9", "", "f:3: column 8 is not UTF-8"},
    };
    assert_parses(cases, COUNT_OF(cases));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_comment_gap_depends_on_value_type),
        cmocka_unit_test(test_quotes_protect_a_whole_value),
        cmocka_unit_test(test_indented_line_continues_unless_it_is_a_key_or_comment),
        cmocka_unit_test(test_malformed_input_gives_one_error),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
