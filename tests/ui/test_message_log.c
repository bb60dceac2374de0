#include "cmocka_include.h"
#include "ui/message_log.h"

static void test_log_keeps_newest_entries_within_its_limit(void **) {
    MessageLog message_log = {};
    Buffer text = {};
    for (int i = 0; i < 1000; i++) {
        text.length = 0;
        buffer_format(&text, "message %d", i);
        message_log_add_entry(&message_log, CATEGORY_PLAIN, buffer_get_text(&text));
        if (i == 998)
            message_log_mark_read(&message_log);
    }
    message_log_add_entry(&message_log, CATEGORY_PLAIN, "message 999");
    assert_true(message_log.records.capacity <= MESSAGE_LOG_MAX_BYTES);

    MessageLogEntry entry = {};
    assert_true(message_log_get_older(&message_log, &entry));
    assert_true(entry.is_unread && entry.repeat_count == 2);
    assert_true(message_log_get_older(&message_log, &entry));
    assert_string_equal(entry.text, "message 998");
    assert_false(entry.is_unread);
    message_log_free(&message_log);
    buffer_free(&text);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_log_keeps_newest_entries_within_its_limit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
