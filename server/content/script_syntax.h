// The words of effects and conditions, and what each takes.
#pragma once

#include "definitions/effect.h"

typedef enum { AMOUNT_NONE, AMOUNT_OPTIONAL, AMOUNT_REQUIRED } AmountUsage;

// The clauses that an effect may have, besides a chance and `if`.
typedef enum {
    CLAUSE_ON = 1 << 0,
    CLAUSE_WITHIN = 1 << 1,
    CLAUSE_AT = 1 << 2,
    CLAUSE_FROM = 1 << 3,
    CLAUSE_TO = 1 << 4,
} EffectClause;

typedef struct {
    const char *word;
    const char *usage;        // for faults and for the reference
    const char *help;         // for the reference
    const char *operand_type; // the type of record that it names, or null
    bool is_operand_optional;
    AmountUsage amount_usage;
    IntRange amount_limits;
    int default_amount;
    unsigned clauses; // bit set of EffectClause
} ScriptSyntax;

extern const ScriptSyntax effect_syntax[EFFECT_TYPE_COUNT], condition_syntax[CONDITION_TYPE_COUNT];
// Null-terminated, in the order of EffectSubject.
extern const char *const effect_subject_words[];
