#include "ui/message_formatter.h"

#include <strings.h>

#include "text/utf8.h"
#include "ui/item_names.h"

typedef struct {
    const char *start;
    size_t length;
} TextSpan;

void formatter_free(MessageFormatter *formatter) {
    for (int i = 0; i < FORMATTER_RESULT_COUNT; i++) {
        buffer_free(&formatter->results.buffers[i]);
        buffer_free(&formatter->list_results.buffers[i]);
    }
    buffer_free(&formatter->list);
}

static Buffer *acquire_result_buffer(MessageFormatter *formatter) {
    ResultRing *ring = formatter->is_list_open ? &formatter->list_results : &formatter->results;
    Buffer *text = &ring->buffers[ring->next_index];
    ring->next_index = (ring->next_index + 1) % FORMATTER_RESULT_COUNT;
    text->length = 0;
    return text;
}

// Returns form `*form_number` of `text` and sets `*form_number` to 1. If there are fewer forms,
// returns the last and leaves `*form_number` above 1.
static TextSpan find_form(const char *text, int *form_number) {
    size_t length = strcspn(text, "|");
    for (; *form_number > 1 && text[length]; --*form_number) {
        text += length + 1;
        length = strcspn(text, "|");
    }
    return (TextSpan){text, length};
}

static bool is_at_sentence_start(const Buffer *out) {
    const char *end = out->length ? out->bytes + out->length : nullptr;
    if (!end)
        return true;
    if (out->length < 2)
        return false;
    return (end[-1] == ' ' && strchr(".!?", end[-2])) || memcmp(end - 2, "¡", 2) == 0 ||
           memcmp(end - 2, "¿", 2) == 0;
}

static void append_span(Buffer *out, TextSpan span, bool should_capitalize) {
    const char *rest = span.start;
    if (should_capitalize && span.length)
        utf8_append_char(out, utf8_to_upper(utf8_decode_next(&rest)));
    buffer_append(out, rest, span.length - (size_t)(rest - span.start));
}

// English texts have the article before the placeholder. Other languages put it in the name's
// forms, and have "-" for LABEL_ARTICLE.
static void remove_article(const MessageFormatter *formatter, Buffer *out) {
    const char *article = formatter->language->texts[LABEL_ARTICLE];
    size_t length = strlen(article) + 1; // with the space after it
    if (strcmp(article, "-") == 0 || out->length < length || out->bytes[out->length - 1] != ' ')
        return;
    const char *start = out->bytes + out->length - length;
    if (strncasecmp(start, article, length - 1) == 0 && (start == out->bytes || start[-1] == ' '))
        out->length -= length;
}

static void append_display_name(const MessageFormatter *formatter, Buffer *out, DisplayName name,
                                int form_number, bool should_capitalize) {
    if (name.is_proper)
        remove_article(formatter, out);
    if (name.hero_name)
        buffer_append_text(out, name.hero_name);
    else
        append_span(out, find_form(formatter->language->texts[name.id], &form_number),
                    should_capitalize && is_at_sentence_start(out));
    if (name.item)
        item_name_append_state(formatter->language, out, name.item);
}

static void append_number(Buffer *out, int number) {
    if (number < 0)
        buffer_append_byte(out, '-');
    if (number / 10)
        append_number(out, abs(number / 10));
    buffer_append_byte(out, '0' + abs(number % 10));
}

static bool span_equals(TextSpan span, const char *text) {
    return strlen(text) == span.length && memcmp(span.start, text, span.length) == 0;
}

// Appends the value of the placeholder at `brace`, and returns the text after it. Returns null if
// `brace` starts no placeholder.
static const char *expand_placeholder(const MessageFormatter *formatter, Buffer *out,
                                      const Message *message, const char *brace,
                                      bool should_capitalize) {
    TextSpan name = {brace + 1, strcspn(brace + 1, ":}")};
    const char *end = name.start + name.length;
    int form_number = 1;
    if (end[0] == ':' && end[1] >= '1' && end[1] <= '9') {
        form_number = end[1] - '0';
        end += 2;
    }
    if (*end != '}')
        return nullptr;

    if (span_equals(name, "who") || span_equals(name, "what"))
        append_display_name(formatter, out, span_equals(name, "who") ? message->who : message->what,
                            form_number, should_capitalize);
    else if (span_equals(name, "n") || span_equals(name, "m"))
        append_number(out, span_equals(name, "n") ? message->n : message->m);
    else if (span_equals(name, "text"))
        buffer_append_text(out, message->text ? message->text : "");
    else
        return nullptr;
    return end + 1;
}

static const char *expand_message(MessageFormatter *formatter, const Message *message,
                                  bool should_capitalize) {
    Buffer *out = acquire_result_buffer(formatter);
    const char *text = formatter->language->texts[message->id];
    while (*text) {
        const char *rest =
            *text == '{' ? expand_placeholder(formatter, out, message, text, should_capitalize)
                         : nullptr;
        if (!rest) {
            TextSpan literal = {text, 1 + strcspn(text + 1, "{")};
            append_span(out, literal, should_capitalize && out->length == 0);
            rest = text + literal.length;
        }
        text = rest;
    }
    return buffer_get_text(out);
}

const char *formatter_format_message(MessageFormatter *formatter, const Message *message) {
    return expand_message(formatter, message, false);
}

const char *formatter_format_sentence(MessageFormatter *formatter, const Message *message) {
    return expand_message(formatter, message, true);
}

static const char *format_first_form(MessageFormatter *formatter, DisplayName name,
                                     bool should_capitalize) {
    Buffer *out = acquire_result_buffer(formatter);
    append_display_name(formatter, out, name, 1, should_capitalize);
    return buffer_get_text(out);
}

const char *formatter_format_display_name(MessageFormatter *formatter, DisplayName name) {
    return format_first_form(formatter, name, false);
}

const char *formatter_format_name(MessageFormatter *formatter, MessageId name) {
    return format_first_form(formatter, (DisplayName){.id = name}, false);
}

const char *formatter_format_title(MessageFormatter *formatter, MessageId name) {
    return format_first_form(formatter, (DisplayName){.id = name}, true);
}

const char *formatter_get_form(MessageFormatter *formatter, const char *text, int form_number) {
    TextSpan form = find_form(text, &form_number);
    if (form_number > 1)
        return nullptr;
    Buffer *out = acquire_result_buffer(formatter);
    append_span(out, form, false);
    return buffer_get_text(out);
}

const char *formatter_join_texts(MessageFormatter *formatter, const char *first,
                                 const char *separator, const char *second) {
    Buffer *out = acquire_result_buffer(formatter);
    buffer_append_text(out, first);
    buffer_append_text(out, *first && *second ? separator : "");
    buffer_append_text(out, second);
    return buffer_get_text(out);
}

const char *formatter_format_number(MessageFormatter *formatter, int number) {
    Buffer *out = acquire_result_buffer(formatter);
    append_number(out, number);
    return buffer_get_text(out);
}

void formatter_open_list(MessageFormatter *formatter) {
    formatter->is_list_open = true;
}

void formatter_add_to_list(MessageFormatter *formatter, const char *entry) {
    formatter_open_list(formatter);
    if (formatter->list.length && *entry)
        buffer_append_text(&formatter->list, ", ");
    buffer_append_text(&formatter->list, entry);
}

const char *formatter_finish_list(MessageFormatter *formatter) {
    formatter->is_list_open = false;
    Buffer *out = acquire_result_buffer(formatter);
    buffer_append(out, formatter->list.bytes, formatter->list.length);
    formatter->list.length = 0;
    return buffer_get_text(out);
}
