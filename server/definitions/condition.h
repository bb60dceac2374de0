// A test of the game's state, as written after `if` in a world file.
#pragma once

// What an effect or a condition names. The row of its type in content/script_syntax.c selects the
// member.
typedef union {
    const void *definition; // null if it names nothing
    const struct DamageType *damage_type;
    const struct StatusDefinition *status;
    const struct ItemDefinition *item;
    const struct MonsterDefinition *monster;
    const struct MonsterPhase *phase;
    const struct TileDefinition *tile;
    const struct FieldDefinition *field;
    const struct FlagDefinition *flag;
    const struct Trigger *trigger;
    const struct ScriptedMessage *message;
    const struct Quest *quest;
    const struct HeroClass *class;
} Operand;

// content/script_syntax.c documents each.
typedef enum {
    CONDITION_FLAG,
    CONDITION_HAS,
    CONDITION_WEARS,
    CONDITION_STATUS,
    CONDITION_HEALTH_BELOW,
    CONDITION_HERO,
    CONDITION_MONSTER,
    CONDITION_RANK,
    CONDITION_DEPTH,
    CONDITION_QUEST_ACTIVE,
    CONDITION_QUEST_DONE,
    CONDITION_PHASE,
    CONDITION_LIT,
    CONDITION_SEEN,
    CONDITION_NEAR,
    CONDITION_PRESENT,
    CONDITION_TILE,
    CONDITION_FIELD,
    CONDITION_COMPANIONS,
    CONDITION_HIT,
} ConditionType;
static constexpr int CONDITION_TYPE_COUNT = CONDITION_HIT + 1;

typedef struct {
    ConditionType type;
    bool is_negated;
    bool is_about_source; // rather than about the target
    int amount;
    Operand operand;
} Condition;

// Holds if all of its conditions do, and so if it is empty.
typedef struct {
    const Condition *items;
    int count;
} ConditionList;
