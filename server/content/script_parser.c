#include "content/script_parser.h"

#include <string.h>

#include "base/alloc.h"
#include "content/script_statement.h"
#include "content/token_parser.h"
#include "definitions/resistance.h"
#include "grid/fov.h"
#include "text_file/line_reader.h"

// Consumes the words up to and including the next "and". Returns whether there was one.
static bool parse_condition(Statement *statement, Condition *condition) {
    *statement = (Statement){statement->context, statement->location, statement->rest,
                             statement->text, .has_fault = statement->has_fault};
    char *word = statement_read_word(statement);
    for (; word && (strcmp(word, "not") == 0 || strcmp(word, "self") == 0);
         word = statement_read_word(statement))
        *(*word == 'n' ? &condition->is_negated : &condition->is_about_source) = true;
    int type = statement_find_syntax(statement, condition_syntax, CONDITION_TYPE_COUNT, word);
    if (type < 0)
        return false;
    condition->type = (ConditionType)type;

    IntRange amount = {};
    while ((word = statement_read_word(statement)) && strcmp(word, "and") != 0) {
        if (type == CONDITION_HEALTH_BELOW && word[1])
            statement_strip_percent_sign(word);
        statement_parse_argument(statement, word, &amount, &condition->operand);
    }
    statement_finish_arguments(statement, &amount);
    if (amount.low != amount.high)
        statement_reject(statement, "a condition takes one number, not a range");
    condition->amount = amount.low;
    return word != nullptr;
}

// Returns a copy of the first `count` of `items` that the world owns.
static void *retain_list(LoadContext *context, const void *items, int count, size_t item_size) {
    return memcpy(load_context_retain_block(context, alloc_zeroed((size_t)count + 1, item_size)),
                  items, (size_t)count * item_size);
}

static bool check_list_length(LoadContext *context, SourceFileLocation location, int count) {
    if (count == SCRIPT_MAX_LIST_LENGTH)
        load_context_add_fault(context, location, "a list has at most %d entries",
                               SCRIPT_MAX_LIST_LENGTH);
    return count < SCRIPT_MAX_LIST_LENGTH;
}

static ConditionList parse_condition_list(Statement *statement) {
    Condition conditions[SCRIPT_MAX_LIST_LENGTH] = {};
    int count = 0;
    for (bool has_next = true;
         has_next && check_list_length(statement->context, statement->location, count); count++)
        has_next = parse_condition(statement, &conditions[count]);
    return (ConditionList){retain_list(statement->context, conditions, count, sizeof *conditions),
                           count};
}

void script_parse_conditions(LoadContext *context, const ParsedRecord *, const RecordEntry *entry,
                             void *address) {
    Buffer text = {};
    char *rest = load_context_format_text(context, "%s", entry->value);
    for (const char *element; (element = token_split_list(&rest));)
        buffer_format(&text, "%s%s", text.length ? " and " : "", element);
    Statement statement = statement_begin(context, entry->location, buffer_get_text(&text));
    *(ConditionList *)address = parse_condition_list(&statement);
    buffer_free(&text);
}

static void parse_subject(Statement *statement, Effect *effect) {
    const char *word = statement_require_word(statement, "nothing follows \"on\"");
    int index = 0;
    while (effect_subject_words[index] && strcmp(effect_subject_words[index], word) != 0)
        index++;
    if (effect_subject_words[index])
        effect->subject = (EffectSubject)index;
    else
        statement_reject(statement, "after \"on\" comes target, self, foes, allies or all");
}

static void parse_marker(Statement *statement, Effect *effect) {
    const char *word = statement_require_word(statement, "no marker follows \"at\"");
    effect->is_nearest_marker = strcmp(word, "nearest") == 0;
    if (effect->is_nearest_marker)
        word = statement_require_word(statement, "no marker follows \"at nearest\"");
    effect->marker = load_context_retain_block(statement->context, alloc_string(word));
}

static void parse_radius(Statement *statement, Effect *effect) {
    statement->has_radius = true;
    statement_parse_integer(statement, "the radius after within",
                            statement_require_word(statement, "no radius follows \"within\""),
                            (IntRange){0, FOV_MAX_RADIUS}, &effect->radius);
}

static void parse_destination(Statement *statement, Effect *effect) {
    const char *word = statement_require_word(statement, "no level follows \"to\"");
    effect->depth_delta = (strcmp(word, "below") == 0) - (strcmp(word, "above") == 0);
    if (effect->depth_delta || statement->has_fault)
        return;
    effect->level_id = load_context_retain_block(statement->context, alloc_string(word));
    VEC_PUSH(statement->context->level_references,
             (LevelReference){effect->level_id, statement->location});
}

// Returns false unless `word` begins a clause that the effect may have.
static bool parse_clause(Statement *statement, Effect *effect, char *word) {
    unsigned clauses = statement->syntax->clauses;
    if (strcmp(word, "on") == 0 && (clauses & CLAUSE_ON))
        parse_subject(statement, effect);
    else if (strcmp(word, "within") == 0 && (clauses & CLAUSE_WITHIN))
        parse_radius(statement, effect);
    else if (strcmp(word, "at") == 0 && (clauses & CLAUSE_AT))
        parse_marker(statement, effect);
    else if (strcmp(word, "from") == 0 && (clauses & CLAUSE_FROM))
        effect->replaced_tile = statement_find_definition(
            statement, "tile", statement_require_word(statement, "no tile follows \"from\""));
    else if (strcmp(word, "to") == 0 && (clauses & CLAUSE_TO))
        parse_destination(statement, effect);
    else if (statement_strip_percent_sign(word))
        statement_parse_integer(statement, "a chance", word, (IntRange){1, 100},
                                &effect->chance_percent);
    else
        return false;
    return true;
}

static void check_clauses(Statement *statement, const Effect *effect) {
    bool is_group = effect->subject >= EFFECT_ON_FOES;
    if (effect_acts_on_cells(effect)) {
        if (is_group)
            statement_reject(statement,
                             "this effect acts on cells, so it can only be on target or on self");
    } else if (!is_group &&
               (statement->has_radius || (effect->marker && effect->type != EFFECT_TELEPORT))) {
        statement_reject(statement,
                         "with \"within\" or \"at\", add \"on foes\", \"on allies\" or \"on all\"");
    } else if (is_group && !statement->has_radius) {
        statement_reject(statement,
                         "\"on foes\", \"on allies\" and \"on all\" need \"within RADIUS\"");
    }
}

static Effect parse_effect(Statement *statement) {
    Effect effect = {};
    int type = statement_find_syntax(statement, effect_syntax, EFFECT_TYPE_COUNT,
                                     statement_read_word(statement));
    if (type < 0)
        return effect;
    effect.type = (EffectType)type;

    char *word;
    while ((word = statement_read_word(statement)) && strcmp(word, "if") != 0)
        if (!parse_clause(statement, &effect, word))
            statement_parse_argument(statement, word, &effect.amount, &effect.operand);
    statement_finish_arguments(statement, &effect.amount);
    check_clauses(statement, &effect);
    if (type == EFFECT_LIGHT)
        effect.operand.definition = statement_find_definition(statement, "field", "glow");
    if (word)
        effect.conditions = parse_condition_list(statement);
    return effect;
}

static EffectList parse_effect_list(LoadContext *context, const RecordEntry *entry,
                                    const char *prefix) {
    Effect effects[SCRIPT_MAX_LIST_LENGTH];
    int count = 0;
    char *rest = load_context_format_text(context, "%s", entry->value);
    for (const char *element; (element = token_split_list(&rest)) &&
                              check_list_length(context, entry->location, count);) {
        Statement statement = statement_begin(
            context, entry->location, load_context_format_text(context, "%s%s", prefix, element));
        effects[count++] = parse_effect(&statement);
    }
    return (EffectList){retain_list(context, effects, count, sizeof *effects), count};
}

void script_parse_effects(LoadContext *context, const ParsedRecord *, const RecordEntry *entry,
                          void *address) {
    *(EffectList *)address = parse_effect_list(context, entry, "");
}

void script_parse_cures(LoadContext *context, const ParsedRecord *, const RecordEntry *entry,
                        void *address) {
    *(EffectList *)address = parse_effect_list(context, entry, "cure ");
}

static Resistance parse_resistance(Statement *statement) {
    Resistance resistance = {};
    char *percent = statement_read_word(statement);
    const char *id = statement_read_word(statement);
    if (!id || statement_read_word(statement) || !statement_strip_percent_sign(percent)) {
        statement_reject(statement, "a resistance is a percentage and a name, as in 50% fire");
        return resistance;
    }
    statement_parse_integer(statement, "a resistance", percent, (IntRange){-1000, 100},
                            &resistance.percent);
    resistance.damage_type = statement_find_optional_definition(statement->context, "damage", id);
    resistance.status = statement_find_optional_definition(statement->context, "status", id);
    if (!resistance.damage_type && !resistance.status && strcmp(id, "all") != 0)
        statement_reject(statement,
                         "the name must be all, or the id of a [damage.ID] or a [status.ID]");
    return resistance;
}

void script_parse_resistances(LoadContext *context, const ParsedRecord *, const RecordEntry *entry,
                              void *address) {
    Resistance resistances[SCRIPT_MAX_LIST_LENGTH];
    int count = 0;
    char *rest = entry->value;
    for (const char *element; (element = token_split_list(&rest)) &&
                              check_list_length(context, entry->location, count);) {
        Statement statement = statement_begin(context, entry->location, element);
        resistances[count++] = parse_resistance(&statement);
    }
    *(ResistanceList *)address =
        (ResistanceList){retain_list(context, resistances, count, sizeof *resistances), count};
}
