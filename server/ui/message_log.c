#include "ui/message_log.h"

#include <limits.h>

// A record is 1 + its category, its repeat count, its text and a NUL, which is its only zero byte.
enum { RECORD_CATEGORY, RECORD_REPEAT_COUNT, RECORD_TEXT };

void message_log_free(MessageLog *message_log) {
    buffer_free(&message_log->records);
}

static bool read_record(const MessageLog *message_log, size_t offset, MessageLogEntry *entry) {
    if (offset >= message_log->records.length)
        return false;
    const char *record = message_log->records.bytes + offset;
    *entry = (MessageLogEntry){.text = record + RECORD_TEXT,
                               .category = (MessageCategory)(record[RECORD_CATEGORY] - 1),
                               .repeat_count = record[RECORD_REPEAT_COUNT],
                               .is_unread = offset >= message_log->unread_offset,
                               .offset = offset};
    return true;
}

static size_t get_record_end(const MessageLog *message_log, size_t offset) {
    return offset + strlen(message_log->records.bytes + offset) + 1;
}

bool message_log_get_older(const MessageLog *message_log, MessageLogEntry *entry) {
    size_t offset = entry->text ? entry->offset : message_log->records.length;
    if (offset == 0)
        return false;
    const char *start = message_log->records.bytes;
    const char *previous_end = memrchr(start, '\0', offset - 1);
    return read_record(message_log, previous_end ? (size_t)(previous_end + 1 - start) : 0, entry);
}

bool message_log_get_newer(const MessageLog *message_log, MessageLogEntry *entry) {
    return read_record(message_log, entry->text ? get_record_end(message_log, entry->offset) : 0,
                       entry);
}

static void drop_oldest_records(MessageLog *message_log, size_t required_bytes) {
    Buffer *records = &message_log->records;
    size_t dropped_bytes = 0;
    while (records->length - dropped_bytes + required_bytes > MESSAGE_LOG_MAX_BYTES)
        dropped_bytes = get_record_end(message_log, dropped_bytes);
    if (dropped_bytes == 0)
        return;
    records->length -= dropped_bytes;
    memmove(records->bytes, records->bytes + dropped_bytes, records->length);
    message_log->unread_offset -=
        dropped_bytes < message_log->unread_offset ? dropped_bytes : message_log->unread_offset;
}

void message_log_add_entry(MessageLog *message_log, MessageCategory category, const char *text) {
    Buffer *records = &message_log->records;
    MessageLogEntry last = {};
    message_log->total_added_count++;
    if (message_log_get_older(message_log, &last) && last.category == category &&
        strcmp(last.text, text) == 0) {
        if (last.repeat_count < SCHAR_MAX)
            records->bytes[last.offset + RECORD_REPEAT_COUNT]++;
        if (!last.is_unread)
            message_log->unread_offset = last.offset;
        return;
    }

    size_t length = strnlen(text, MESSAGE_LOG_MAX_TEXT_BYTES);
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    drop_oldest_records(message_log, RECORD_TEXT + length + 1);
    buffer_append_byte(records, (int)category + 1);
    buffer_append_byte(records, 1);
    buffer_append(records, text, length);
    buffer_append_byte(records, '\0');
}

void message_log_mark_read(MessageLog *message_log) {
    message_log->unread_offset = message_log->records.length;
}

TextAttributes message_log_get_attributes(MessageCategory category) {
    static const TextAttributes category_attributes[] = {
        [CATEGORY_PLAIN] = COLOUR_PLAIN, [CATEGORY_GOOD] = COLOUR_LIME,
        [CATEGORY_BAD] = COLOUR_RED,     [CATEGORY_STORY] = COLOUR_SAND,
        [CATEGORY_SAY] = COLOUR_CYAN,    [CATEGORY_SHOUT] = COLOUR_ORANGE,
        [CATEGORY_PARTY] = COLOUR_SKY,   [CATEGORY_TELL] = COLOUR_PINK,
    };
    return category_attributes[category];
}
