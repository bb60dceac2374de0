#include "session/core/name_matcher.h"

#include <limits.h>

#include "base/count_of.h"
#include "session/core/session_context.h"
#include "text/account_name.h"
#include "ui/descriptions.h"

static constexpr char WORD_SEPARATORS[] = " -,.?!()";

static const Language *get_english(const Session *session) {
    return &session->manager->definitions->message_catalog.languages.items[0];
}

static void fold_text(Buffer *folded, const char *text) {
    Buffer normalized = {};
    account_name_normalize_apostrophes(&normalized, text);
    utf8_fold_case_and_accents(folded, buffer_get_text(&normalized));
    buffer_free(&normalized);
}

NameMatcher matcher_create(const Session *session, const char *query) {
    NameMatcher matcher = {.session = session, .best_index = -1, .tied_index = -1};
    Buffer folded = {};
    fold_text(&folded, query);
    if (folded.length < MATCHER_QUERY_SIZE)
        memcpy(matcher.query, buffer_get_text(&folded), folded.length + 1);
    buffer_free(&folded);
    return matcher;
}

static const char *skip_word(const char *text) {
    text += strcspn(text, WORD_SEPARATORS);
    return text + strspn(text, WORD_SEPARATORS);
}

// `rule` is "ending" or "ending>singular ending", terminated by '|' or NUL.
static bool is_plural_by_rule(const char *word, const char *singular, const char *rule) {
    size_t word_length = strcspn(word, WORD_SEPARATORS), ending_length = strcspn(rule, ">|");
    const char *replacement = rule + ending_length + (rule[ending_length] == '>');
    size_t replacement_length = strcspn(replacement, "|");
    size_t stem_length = word_length - ending_length;
    return word_length > ending_length &&
           strcspn(singular, WORD_SEPARATORS) == stem_length + replacement_length &&
           strncmp(word + stem_length, rule, ending_length) == 0 &&
           strncmp(singular, word, stem_length) == 0 &&
           strncmp(singular + stem_length, replacement, replacement_length) == 0;
}

static bool is_plural(const Language *language, const char *word, const char *singular) {
    for (const char *rule = language->texts[LABEL_PLURAL_ENDINGS]; *rule; rule += *rule == '|') {
        if (is_plural_by_rule(word, singular, rule))
            return true;
        rule += strcspn(rule, "|");
    }
    return false;
}

static MatchQuality rate_word(const Language *language, const char *word, const char *name) {
    size_t length = strcspn(word, WORD_SEPARATORS);
    MatchQuality quality = MATCH_NONE;
    for (; length && *name && quality != MATCH_WORDS; name = skip_word(name))
        if (strncmp(name, word, length) == 0)
            quality = strcspn(name, WORD_SEPARATORS) == length ? MATCH_WORDS : MATCH_PREFIX;
        else if (!quality && is_plural(language, word, name))
            quality = MATCH_PLURAL;
    return quality;
}

static MatchQuality rate_text(const Language *language, const char *query, const char *text) {
    Buffer name = {};
    fold_text(&name, text);
    MatchQuality quality = strcmp(query, buffer_get_text(&name)) == 0 ? MATCH_EXACT : MATCH_WORDS;
    for (const char *word = query; *word && quality != MATCH_EXACT; word = skip_word(word)) {
        MatchQuality word_quality = rate_word(language, word, name.bytes);
        quality = word_quality < quality ? word_quality : quality;
    }
    buffer_free(&name);
    return *query ? quality : MATCH_NONE;
}

MatchQuality matcher_rate_name(const NameMatcher *matcher, DisplayName name) {
    MessageFormatter *formatter = session_get_formatter(matcher->session);
    MatchQuality own_quality = rate_text(formatter->language, matcher->query,
                                         formatter_format_display_name(formatter, name));
    if (name.hero_name || formatter->language == get_english(matcher->session))
        return own_quality;
    MessageFormatter english = {.language = get_english(matcher->session)};
    MatchQuality english_quality =
        rate_text(english.language, matcher->query, formatter_format_display_name(&english, name));
    formatter_free(&english);
    return own_quality > english_quality ? own_quality : english_quality;
}

void matcher_add_candidate(NameMatcher *matcher, DisplayName name, int candidate) {
    MatchQuality quality = matcher_rate_name(matcher, name);
    if (quality > matcher->quality) {
        matcher->quality = quality;
        matcher->best_index = candidate;
        matcher->best_name = name;
        matcher->tied_index = -1;
    } else if (quality && quality == matcher->quality &&
               (name.id != matcher->best_name.id || name.item != matcher->best_name.item)) {
        matcher->tied_index = candidate;
        matcher->tied_name = name;
    }
}

static bool is_same_form(const char *form, const char *query) {
    while (*query && *form && *form != '|')
        if (utf8_to_lower(utf8_decode_next(&query)) != utf8_to_lower(utf8_decode_next(&form)))
            return false;
    return !*query && (!*form || *form == '|');
}

bool matcher_is_keyword_in(const Language *language, MessageId label, const char *query) {
    for (const char *form = language->texts[label]; *form && *query; form += *form == '|') {
        if (is_same_form(form, query))
            return true;
        form += strcspn(form, "|");
    }
    return false;
}

bool matcher_is_keyword(const Session *session, MessageId label, const char *query) {
    return matcher_is_keyword_in(session->language, label, query) ||
           matcher_is_keyword_in(get_english(session), label, query);
}

bool matcher_parse_direction(const Session *session, const char *query, Direction *direction) {
    const Language *languages[] = {session->language, get_english(session)};
    for (int i = 0; i < COUNT_OF(languages); i++)
        for (*direction = NORTH; *direction < DIRECTION_COUNT; ++*direction)
            if (matcher_is_keyword_in(languages[i], describe_get_direction_label(*direction),
                                      query))
                return true;
    return false;
}

int matcher_parse_number(const char *query) {
    if (query[strspn(query, "0123456789")])
        return 0;
    long long number = strtoll(query, nullptr, 10);
    return number < INT_MAX ? (int)number : INT_MAX;
}

const char *matcher_split_word(const char *text, char word[MATCHER_QUERY_SIZE]) {
    size_t length = strcspn(text, " ,");
    size_t copied_length = length < MATCHER_QUERY_SIZE ? length : MATCHER_QUERY_SIZE - 1;
    memcpy(word, text, copied_length);
    word[copied_length] = '\0';
    text += length + (text[length] == ',');
    return text + strspn(text, " ");
}

const char *matcher_skip_preposition(const Session *session, const char *text) {
    char word[MATCHER_QUERY_SIZE];
    const char *rest = matcher_split_word(text, word);
    return *rest && matcher_is_keyword(session, LABEL_AT, word) ? rest : text;
}

bool matcher_parse_toggle(const Session *session, const char *query, bool *value) {
    bool is_on = matcher_is_keyword(session, LABEL_ON, query);
    if (*query && !is_on && !matcher_is_keyword(session, LABEL_OFF, query))
        return false;
    *value = *query ? is_on : !*value;
    return true;
}

const VisibleCreature *matcher_find_creature(const Session *session, const View *view,
                                             const char *query, unsigned kind_mask) {
    const char *last_word = strrchr(query, ' ');
    int ordinal = matcher_parse_number(last_word ? last_word + 1 : query);
    NameMatcher matcher = matcher_create(session, query);
    if (ordinal) {
        char *space = strrchr(matcher.query, ' ');
        *(space ? space : matcher.query) = '\0';
    }
    VEC_EACH (creature, view->creatures)
        if (kind_mask >> creature->type & 1)
            matcher_add_candidate(&matcher, creature->name, 0);
    bool accepts_any_name = !*query || (ordinal && !last_word);
    VEC_EACH (creature, view->creatures) {
        bool is_match =
            accepts_any_name ||
            (matcher.quality && matcher_rate_name(&matcher, creature->name) == matcher.quality);
        if ((kind_mask >> creature->type & 1) && is_match && --ordinal <= 0)
            return creature;
    }
    return nullptr;
}
