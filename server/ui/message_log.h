// One player's recent messages, already formatted. A zero-initialized MessageLog is empty.
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "definitions/message.h"
#include "terminal/text_attributes.h"

// The oldest entries are dropped to keep the log within the first limit. A text longer than the
// second is truncated.
static constexpr int MESSAGE_LOG_MAX_BYTES = 4096;
static constexpr int MESSAGE_LOG_MAX_TEXT_BYTES = 1500;

typedef struct {
    Buffer records;
    uint64_t total_added_count; // including dropped and repeated entries
    size_t unread_offset;       // of the first entry added since the player last acted
} MessageLog;

// `text` is valid until the next message_log_add_entry().
typedef struct {
    const char *text;
    MessageCategory category;
    int repeat_count; // consecutive occurrences
    bool is_unread;
    size_t offset;
} MessageLogEntry;

void message_log_free(MessageLog *message_log);
void message_log_add_entry(MessageLog *message_log, MessageCategory category, const char *text);
void message_log_mark_read(MessageLog *message_log);
// Each replaces `entry` with the adjacent one, or returns false if there is none. From a
// zero-initialized `entry`, they start at the newest and the oldest entry respectively.
bool message_log_get_older(const MessageLog *message_log, MessageLogEntry *entry);
bool message_log_get_newer(const MessageLog *message_log, MessageLogEntry *entry);
TextAttributes message_log_get_attributes(MessageCategory category);
