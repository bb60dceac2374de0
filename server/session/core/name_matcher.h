// Matches typed words against names and keywords, in the player's language or in English.
#pragma once

#include "session/core/session_state.h"

// In bytes, and longer than any name. Longer input matches nothing.
static constexpr size_t MATCHER_QUERY_SIZE = 128;

// From worst to best.
typedef enum { MATCH_NONE, MATCH_PLURAL, MATCH_PREFIX, MATCH_WORDS, MATCH_EXACT } MatchQuality;

// Tracks the candidate that matches best, and among equals the first.
typedef struct {
    const Session *session;
    char query[MATCHER_QUERY_SIZE]; // folded
    MatchQuality quality;
    int best_index; // -1 if none matches
    int tied_index; // matches equally well under another name; -1 if none does
    DisplayName best_name, tied_name;
} NameMatcher;

[[nodiscard]] NameMatcher matcher_create(const Session *session, const char *query);
// To match at all, each word of the query must be a prefix or the plural of a word of `name`.
MatchQuality matcher_rate_name(const NameMatcher *matcher, DisplayName name);
void matcher_add_candidate(NameMatcher *matcher, DisplayName name, int candidate);
// Returns the nearest visible creature whose name matches `query`, or null. "rat 2" is the second
// nearest. `kind_mask` has a bit for each kind of creature to consider.
const VisibleCreature *matcher_find_creature(const Session *session, const View *view,
                                             const char *query, unsigned kind_mask);

// Whether `query` is one of the forms of `label`, ignoring case.
bool matcher_is_keyword_in(const Language *language, MessageId label, const char *query);
bool matcher_is_keyword(const Session *session, MessageId label, const char *query);
[[nodiscard]] bool matcher_parse_direction(const Session *session, const char *query,
                                           Direction *direction);
// Returns 0 unless `query` is all digits. Saturates at INT_MAX.
int matcher_parse_number(const char *query);
// Sets `value` from "on" or "off", or inverts it if `query` is empty. Returns false for other text.
[[nodiscard]] bool matcher_parse_toggle(const Session *session, const char *query, bool *value);
// Copies the first word of `text`, and returns the rest.
const char *matcher_split_word(const char *text, char word[MATCHER_QUERY_SIZE]);
// Returns "the rat" for "at the rat".
const char *matcher_skip_preposition(const Session *session, const char *text);
