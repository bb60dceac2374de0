// Formats messages and names in one language. Hero names and players' texts are copied verbatim. A
// zero-initialized MessageFormatter needs only its `language`.
#pragma once

#include "base/buffer.h"
#include "definitions/message.h"

// Results are stored in a ring: each is valid until this many more have been returned. The
// results that are returned while a list is open use a second ring, so that a list of any length
// invalidates no more than its first entry does.
static constexpr int FORMATTER_RESULT_COUNT = 16;

typedef struct {
    Buffer buffers[FORMATTER_RESULT_COUNT];
    int next_index;
} ResultRing;

typedef struct {
    const Language *language;
    ResultRing results, list_results;
    Buffer list;
    bool is_list_open;
} MessageFormatter;

void formatter_free(MessageFormatter *formatter);

// The text of `message`, with its placeholders substituted.
const char *formatter_format_message(MessageFormatter *formatter, const Message *message);
// The same, with the first letter of each sentence capitalized.
const char *formatter_format_sentence(MessageFormatter *formatter, const Message *message);
// As in FORMAT_MESSAGE(formatter, LABEL_DEPTH, .n = 3).
#define FORMAT_MESSAGE(formatter, ...)                                                             \
    formatter_format_message((formatter), &(Message){.id = __VA_ARGS__})
#define FORMAT_SENTENCE(formatter, ...)                                                            \
    formatter_format_sentence((formatter), &(Message){.id = __VA_ARGS__})

// The first grammatical form of a name. formatter_format_title() capitalizes it.
const char *formatter_format_display_name(MessageFormatter *formatter, DisplayName name);
const char *formatter_format_name(MessageFormatter *formatter, MessageId name);
const char *formatter_format_title(MessageFormatter *formatter, MessageId name);
// Form `form_number` of `text`, counted from 1, or null if `text` has fewer forms.
const char *formatter_get_form(MessageFormatter *formatter, const char *text, int form_number);
// `separator` is omitted if either text is empty.
const char *formatter_join_texts(MessageFormatter *formatter, const char *first,
                                 const char *separator, const char *second);
const char *formatter_format_number(MessageFormatter *formatter, int number);

// Builds one comma-separated list at a time, without its empty entries. Adding an entry opens the
// list; call formatter_open_list() only if the first entry needs an unbounded number of results.
// formatter_finish_list() closes and returns it.
void formatter_open_list(MessageFormatter *formatter);
void formatter_add_to_list(MessageFormatter *formatter, const char *entry);
const char *formatter_finish_list(MessageFormatter *formatter);
#define ADD_TO_LIST(formatter, ...)                                                                \
    formatter_add_to_list((formatter), FORMAT_MESSAGE((formatter), __VA_ARGS__))
