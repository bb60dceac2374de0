#include "content/placeholders.h"

#include <string.h>

#include "base/count_of.h"

static const char *const placeholder_names[] = {"who", "what", "n", "m", "text"};
// The first placeholders take a form number, as in {who:2}.
static constexpr int INFLECTED_PLACEHOLDER_COUNT = 2;
static_assert(PLACEHOLDER_MALFORMED == 1U << COUNT_OF(placeholder_names));

// Returns the bit of the placeholder whose name starts at `text`, just after its {.
static unsigned parse_placeholder(const char *text) {
    for (int i = 0; i < COUNT_OF(placeholder_names); i++) {
        size_t length = strlen(placeholder_names[i]);
        if (strncmp(text, placeholder_names[i], length) != 0)
            continue;
        const char *end = text + length;
        if (i < INFLECTED_PLACEHOLDER_COUNT && end[0] == ':' && end[1] >= '1' && end[1] <= '9')
            end += 2;
        if (*end == '}')
            return 1U << i;
    }
    return PLACEHOLDER_MALFORMED;
}

unsigned placeholders_scan_text(const char *text) {
    unsigned set = 0;
    for (const char *brace = strchr(text, '{'); brace; brace = strchr(brace + 1, '{'))
        set |= parse_placeholder(brace + 1);
    return set;
}

void placeholders_append_names(Buffer *list, unsigned set) {
    for (int i = 0; i < COUNT_OF(placeholder_names); i++) {
        if (set >> i & 1)
            buffer_format(list, " {%s}", placeholder_names[i]);
    }
    if (!set)
        buffer_append_text(list, " none");
}
