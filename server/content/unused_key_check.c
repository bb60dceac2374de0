#include "content/unused_key_check.h"

#include "content/record_parser.h"
#include "content/schema.h"

// The keys of `record` that start with `prefix`.
typedef struct {
    LoadContext *context;
    const ParsedRecord *record;
    const char *prefix;
} KeyGroup;

// How an ability is used, which decides the keys that apply to it.
typedef struct {
    const MonsterDefinition *monster; // the user, or null for a hero
    bool is_skill;
    bool is_melee; // only ever aimed at an adjacent cell
} AbilityUsage;

// Reports `key` if it has a value and `is_unused` is true.
static void check_key(KeyGroup keys, const char *key, bool is_unused, const char *reason) {
    if (!is_unused || !record_has_value(keys.context, keys.record, keys.prefix, key))
        return;
    const char *full_key = load_context_format_text(keys.context, "%s%s", keys.prefix, key);
    load_context_add_problem(keys.context, record_get_location(keys.record, full_key),
                             "[%s]: %s has no effect: %s", keys.record->heading, full_key, reason);
}

static void report_all_keys(KeyGroup keys, const FieldSchema *fields, const char *reason) {
    for (const FieldSchema *field = fields; field->key; field++)
        check_key(keys, field->key, true, reason);
}

static void check_statuses(KeyGroup keys, const Ability *ability,
                           const MonsterDefinition *monster) {
    const AbilityShortForm *short_form = &ability->short_form;
    bool is_self = ability->targeting == TARGETING_SELF;
    check_key(keys, "status",
              is_self && monster && short_form->status &&
                  (monster->traits & short_form->status->immune_traits),
              "the status spares this monster's traits");
    check_key(keys, "chance", !short_form->status_turns, "it applies only to a status");
    check_key(keys, "chance",
              short_form->status_turns && is_self && short_form->status_chance_percent < 100,
              "with reach = self, the status is always given");

    for (int i = 0; monster && i < short_form->cures.count; i++) {
        const StatusDefinition *cured = short_form->cures.items[i].operand.status;
        check_key(keys, "cures", cured && (cured->flags & STATUS_STUNNED),
                  "a stunned monster cannot act");
        check_key(keys, "cures", cured && (monster->traits & cured->immune_traits),
                  "the status spares this monster's traits");
    }
}

static void check_distances(KeyGroup keys, const Ability *ability, AbilityUsage usage) {
    bool is_projectile = ability_is_aimed(ability) && ability->targeting != TARGETING_TOUCH;
    bool is_blink = ability->short_form.feat && effect_find(ability->effects, EFFECT_BLINK);
    if (ability->targeting == TARGETING_TOUCH) {
        // The validator has replaced the record's range with 1.
        const RecordEntry *range = record_find_entry(
            keys.record, load_context_format_text(keys.context, "%srange", keys.prefix));
        check_key(keys, "range", range && strtol(range->value, nullptr, 10) > 1,
                  "reach = touch has a range of 1");
    } else if (is_projectile) {
        check_key(keys, "reach", ability->range == 0, "with range = 0 it has no target");
        check_key(keys, "range",
                  usage.is_melee && ability->range > 1 && ability->targeting != TARGETING_BEAM &&
                      !is_blink,
                  "a melee attack is aimed only at an adjacent cell");
    } else {
        check_key(keys, "range", ability->range && !is_blink,
                  "it applies only to a bolt, a beam, a blast or a hero's blink");
    }
    check_key(keys, "range", is_blink && !ability_is_aimed(ability) && ability->range == 1,
              "a blink needs a range of at least 2");

    bool is_area = ability->targeting == TARGETING_BLAST || ability->targeting == TARGETING_AROUND;
    check_key(keys, "radius", ability->radius && !is_area, "it applies only to blast and around");
    check_key(keys, "radius", !ability->radius && is_area, "an area has a radius of at least 1");
}

static void check_ability(KeyGroup keys, const Ability *ability, AbilityUsage usage) {
    static const char *const self_reason = "a power with reach = self deals no damage";
    bool is_self = ability->targeting == TARGETING_SELF;
    check_key(keys, "reach",
              ability->targeting != TARGETING_NONE && !ability->effects.count &&
                  !ability->short_form.damage.high && !ability->weapon_percent &&
                  !ability->short_form.feat,
              "the power has no damage, heal, mana, status, cures, feat or effects");
    check_key(keys, "damage", ability->short_form.damage.high && is_self, self_reason);
    check_key(keys, "weapon_percent", ability->weapon_percent && (is_self || !usage.is_skill),
              usage.is_skill ? self_reason : "it applies only to skills");
    check_key(keys, "mana", ability->short_form.mana_restored && usage.monster,
              "monsters have no mana");
    check_key(keys, "feat", ability->short_form.feat && usage.monster, "only heroes perform feats");
    check_statuses(keys, ability, usage.monster);
    check_distances(keys, ability, usage);
}

// An explicit "frequency = 0" disables a record on purpose, and is not reported.
static void check_depths(KeyGroup keys) {
    check_key(keys, "depths", !record_has_value(keys.context, keys.record, "", "frequency"),
              "endless levels choose only records that have a frequency");
}

void unused_keys_check_tile(LoadContext *context, const ParsedRecord *record) {
    static const char *const unwalkable_reason = "the tile is not walkable";
    static const char *const disguise_reason = "a secret is drawn as the tile named by seems";
    KeyGroup keys = {context, record, ""};
    const TileDefinition *tile = record->definition;
    check_key(keys, "cost", tile->move_cost > 1 && !tile->is_walkable, unwalkable_reason);
    check_key(keys, "blood", tile->is_blood && !tile->is_walkable, unwalkable_reason);
    check_key(keys, "bloodies_to", !tile->is_walkable, unwalkable_reason);
    check_key(keys, "glyph", tile->disguise_code, disguise_reason);
    check_key(keys, "colour", tile->disguise_code, disguise_reason);
    check_key(keys, "notable", tile->disguise_code && tile->is_notable, disguise_reason);
    check_key(keys, "opens_to", tile->opened_code == tile->code, "it names this tile");
    check_key(keys, "closes_to", tile->closed_code == tile->code, "it names this tile");
    check_key(keys, "bloodies_to", tile->is_walkable && tile->bloodied_code == tile->code,
              "it names this tile");
    check_key(keys, "burns_to", tile->burnt_code == tile->code, "it names this tile");
    check_key(keys, "on_enter", !tile->is_walkable, unwalkable_reason);
    check_key(keys, "on_bump", tile->is_walkable, "a hero steps on a walkable tile; use on_enter");
    check_key(keys, "on_bump", !tile->is_walkable && tile->revealed_code,
              "a bump finds a secret; put it on the tile named by found_as");
    check_key(keys, "keeps_key", tile->keeps_key && !tile->key_item, "the tile has no key");
}

void unused_keys_check_item(LoadContext *context, const ParsedRecord *record) {
    static const char *const gold_reason = "gold is never worn or used";
    KeyGroup keys = {context, record, ""};
    KeyGroup bonus_keys = {context, record, "bonus."};
    const ItemDefinition *item = record->definition;
    check_depths(keys);
    if (item->index == ITEM_GOLD) {
        check_key(keys, "slot", item->slot, gold_reason);
        report_all_keys(keys, schema_ability, gold_reason);
        report_all_keys(bonus_keys, schema_stats, gold_reason);
        return;
    }
    if (item->slot == SLOT_NONE)
        report_all_keys(bonus_keys, schema_stats, "an item without a slot is never worn");
    if (item->slot == SLOT_NONE || item->slot == SLOT_WEAPON || item->slot == SLOT_RANGED)
        check_ability(keys, &item->ability, (AbilityUsage){.is_melee = item->slot == SLOT_WEAPON});
    else
        report_all_keys(keys, schema_ability,
                        "of worn items only weapons have a power; the rest have bonus.STAT");
}

static bool has_attack(const MonsterDefinition *monster) {
    const MonsterAbility *choice = monster->first_ability;
    while (choice && choice->ability.targeting <= TARGETING_SELF)
        choice = choice->next;
    return choice != nullptr;
}

void unused_keys_check_monster(LoadContext *context, const ParsedRecord *record) {
    static constexpr unsigned MOVEMENT_TRAITS =
        TRAIT_COWARD | TRAIT_OPENER | TRAIT_SKIRMISHER | TRAIT_ERRATIC;
    KeyGroup keys = {context, record, ""};
    const MonsterDefinition *monster = record->definition;
    check_depths(keys);
    check_ability((KeyGroup){context, record, "melee."}, &monster->melee.ability,
                  (AbilityUsage){.monster = monster, .is_melee = true});
    check_ability((KeyGroup){context, record, "shot."}, &monster->shot.ability,
                  (AbilityUsage){.monster = monster});
    check_key(keys, "reload",
              monster->shot.cooldown_turns && monster->shot.ability.targeting == TARGETING_NONE,
              "the monster has no shot");
    check_key(keys, "accuracy", monster->stats[STAT_ACCURACY] && !has_attack(monster),
              "the monster has no attack");
    if (monster->traits & TRAIT_ROOTED && monster->traits & MOVEMENT_TRAITS)
        load_context_add_problem(
            context, record_get_location(record, "traits"),
            "[%s]: coward, opener, skirmisher and erratic have no effect: a rooted "
            "monster never moves",
            record->heading);
    // The monster AI tries an unaimed shot first, and without a reload it is always ready.
    check_key((KeyGroup){context, record, "melee."}, "damage",
              monster->shot.ability.targeting == TARGETING_SELF && !monster->shot.cooldown_turns &&
                  monster->speed <= 100,
              "without a reload, the monster uses its shot on itself every turn");
}

void unused_keys_check_skill(LoadContext *context, const ParsedRecord *record) {
    KeyGroup keys = {context, record, ""};
    const Skill *skill = record->definition;
    check_ability(keys, &skill->ability, (AbilityUsage){.is_skill = true});
    check_key(keys, "cost", skill->mana_cost && skill->ability.targeting == TARGETING_NONE,
              "a skill without a power is never used");
    check_key(keys, "after",
              skill->minimum_rank == 1 && skill->prerequisite &&
                  skill->prerequisite->minimum_rank > 1,
              "heroes start with every skill of rank 1");
}

void unused_keys_check_stage(LoadContext *context, const ParsedRecord *record) {
    static const char *const goal_reason = "the goal does not use it";
    KeyGroup keys = {context, record, ""};
    const QuestStage *stage = record->definition;
    QuestGoal goal = stage->goal;
    // With any goal, naming a quest item lets heroes take it, and naming a boss makes it respawn.
    bool uses_item =
        goal == GOAL_FETCH || goal == GOAL_DELIVER || (stage->item && stage->item->is_quest_item);
    bool uses_monster =
        goal == GOAL_KILL || (stage->monster && stage->monster->traits & TRAIT_BOSS);
    check_key(keys, "marker", goal != GOAL_ENTER, goal_reason);
    check_key(keys, "depth", goal != GOAL_BLOOD && goal != GOAL_DESCEND, goal_reason);
    check_key(keys, "monster", !uses_monster, goal_reason);
    check_key(keys, "item", !uses_item, goal_reason);
    check_key(keys, "person", goal != GOAL_TALK && goal != GOAL_DELIVER, goal_reason);
    check_key(keys, "until", goal != GOAL_CONDITION, goal_reason);
    check_key(keys, "count",
              stage->count > 1 && !uses_item && (goal == GOAL_TALK || goal == GOAL_DESCEND),
              goal_reason);
}

void unused_keys_check_ability(LoadContext *context, const ParsedRecord *record) {
    KeyGroup keys = {context, record, ""};
    const MonsterAbility *ability = record->definition;
    const char *monster_id = strchr(record->heading, '.') + 1;
    monster_id =
        load_context_format_text(context, "%.*s", (int)strcspn(monster_id, "."), monster_id);
    check_ability(keys, &ability->ability,
                  (AbilityUsage){.monster = world_find_monster(context->world, monster_id)});
    check_key(keys, "warning", !ability->windup_turns, "the ability has no windup");
}

void unused_keys_check_field(LoadContext *context, const ParsedRecord *record) {
    const FieldDefinition *field = record->definition;
    check_key((KeyGroup){context, record, ""}, "spread_chance",
              !field->spread_steps && !field->is_burning, "the field neither spreads nor burns");
}

void unused_keys_check_flag(LoadContext *context, const ParsedRecord *record) {
    const FlagDefinition *flag = record->definition;
    check_key((KeyGroup){context, record, ""}, "persists",
              flag->is_persistent && flag->scope == FLAG_SCOPE_HERO, "a hero's flags never reset");
}

void unused_keys_check_trigger(LoadContext *context, const ParsedRecord *record) {
    KeyGroup keys = {context, record, ""};
    const Trigger *trigger = record->definition;
    check_key(keys, "marker", trigger->event == TRIGGER_ON_RUN || trigger->event == TRIGGER_ON_KILL,
              "it applies only to on = enter, bump or arrive");
    check_key(keys, "monster", trigger->event != TRIGGER_ON_KILL, "it applies only to on = kill");
    check_key(keys, "else", !trigger->conditions.count, "the trigger has no if");
}
