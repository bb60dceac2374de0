#include "reason_validation.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

#define PREPOSITION "(in|for|at|after|until|till)"
#define UNIT_NAME "(sec|second|min|minute|hr|hour|day|week|month|year)s?"
#define UNIT "([smhdwy]|" UNIT_NAME ")"
#define DAY_NAME "(today|tonight|tomorrow|midnight|noon|(mon|tues|wednes|thurs|fri|satur|sun)day)"
#define COUNT_NAME "(an?|half an?|a few|one|two|three|four|five|six|seven|ten|[a-z]+(teen|ty))"
#define DURATION "([0-9]+ ?" UNIT ")+"

static bool matches_pattern(const char *text, const char *pattern) {
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0)
        abort(); // out of memory
    bool is_match = regexec(&regex, text, 0, nullptr, 0) == 0;
    regfree(&regex);
    return is_match;
}

// "10", "+5", "1h30m", "in 10 minutes", "for an hour" or "tomorrow", but not "2nd offence".
static bool starts_with_time(const char *text) {
    return matches_pattern(text, "^(" PREPOSITION "[ =])?(\\+?[0-9]|" COUNT_NAME " " UNIT_NAME
                                 "\\b|" DAY_NAME "\\b)") &&
           !matches_pattern(text, "^(" PREPOSITION " )?[0-9]+(st|nd|rd|th)\\b");
}

static bool contains_time(const char *text) {
    return matches_pattern(text, "\\b(" DURATION "|[0-9]+:[0-9]{2}|" PREPOSITION
                                 " ([0-9]+|" COUNT_NAME " " UNIT_NAME "|" DAY_NAME "))\\b");
}

bool reason_resembles_time(char *const *words, bool has_time_option) {
    // An address also starts with a digit; the server reports it as a second target.
    if (!*words || matches_pattern(*words, "^([0-9]+\\.){3}|::|(:[0-9a-f]+){3}"))
        return false;
    if (has_time_option)
        return matches_pattern(*words, "^(" DURATION "|" UNIT "|now)$");
    // A quoted phrase is prose, unless it starts with a time.
    Buffer unquoted = {};
    for (char *const *word = words; *word; word++)
        buffer_format(&unquoted, "%s ", strchr(*word, ' ') ? "\"\"" : *word);
    const char *text = buffer_get_text(&unquoted);
    bool is_time = starts_with_time(*words) || starts_with_time(text) || contains_time(text);
    buffer_free(&unquoted);
    return is_time;
}

bool reason_resembles_command(char *const *words) {
    return words[0] && !words[1] &&
           matches_pattern(words[0], "^(canc[a-z]*|abort|undo|stop|off|no|later|soon|delay|"
                                     "postpone|help|status|restart|reload|\\?)$");
}
