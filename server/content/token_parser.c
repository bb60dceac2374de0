#include "content/token_parser.h"

static constexpr int MAX_ID_LENGTH = 32;

char *token_split(char **rest, const char *separators) {
    char *token = strsep(rest, separators);
    return token ? text_file_trim(token) : nullptr;
}

char *token_split_list(char **rest) {
    char *element = token_split(rest, ",");
    while (element && !*element)
        element = token_split(rest, ",");
    return element;
}

bool token_parse_integer(LoadContext *context, SourceFileLocation location, const char *value_name,
                         const char *text, IntRange range, int *number) {
    char *end = nullptr;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < range.low || value > range.high) {
        load_context_add_fault(context, location, "%s must be an integer from %d to %d, not \"%s\"",
                               value_name, range.low, range.high, text);
        return false;
    }
    *number = (int)value;
    return true;
}

bool token_validate_id(LoadContext *context, SourceFileLocation location, const char *text) {
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (length > 0 && length <= MAX_ID_LENGTH && !text[length])
        return true;
    load_context_add_fault(context, location, "\"%s\" is not an id: use 1 to %d of a-z, 0-9 and _",
                           text, MAX_ID_LENGTH);
    return false;
}
