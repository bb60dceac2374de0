#include "content/schema.h"

#include "base/count_of.h"
#include "grid/fov.h"

// The words and keys in this file are the world file format, and must not change. Each list of
// words is in the order of its enum.
static const char *const colour_words[] = {
    "plain", "white", "stone", "sand", "brown",  "orange", "yellow", "lime",    "green", "moss",
    "teal",  "cyan",  "sky",   "blue", "violet", "pink",   "red",    "crimson", nullptr};
static const char *const targeting_words[] = {"none", "self",  "touch",  "bolt",
                                              "beam", "blast", "around", nullptr};
static const char *const feat_words[] = {"none", "map", "blink", "recall", nullptr};
const char *const schema_slot_words[] = {"none", "weapon", "ranged", "body",
                                         "head", "ring",   "light",  nullptr};
static const char *const stairs_words[] = {"up", "none", "down", nullptr};
const char *const schema_trait_words[] = {
    "sleeper", "pack",      "coward",       "opener",  "darksight", "cold",
    "guard",   "rooted",    "skirmisher",   "erratic", "boss",      "climber",
    "deaf",    "light_shy", "light_seeker", "lurker",  "shade",     nullptr};
static const char *const goal_words[] = {"enter",   "blood", "descend",   "kill", "fetch",
                                         "deliver", "talk",  "condition", nullptr};

static_assert(COUNT_OF(colour_words) - 1 == COLOUR_NAMED_COUNT, "a colour has no name");
static_assert(COUNT_OF(schema_slot_words) - 1 == SLOT_COUNT, "a slot has no name");
static_assert(sizeof(Colour) == sizeof(int), "choices are stored as int");

#define STAT(stat) .offset = ((stat) * sizeof(int))

// clang-format off
#define STAT_FIELDS(type, low, high)                                                               \
    {"health",   type, STAT(STAT_HEALTH),        .range = {low, high}},                            \
    {"mana",     type, STAT(STAT_MANA),          .range = {low, high}},                            \
    {"accuracy", type, STAT(STAT_ACCURACY),      .range = {low, high}},                            \
    {"evasion",  type, STAT(STAT_EVASION),       .range = {low, high}},                            \
    {"armour",   type, STAT(STAT_ARMOUR),        .range = {low, high}},                            \
    {"melee",    type, STAT(STAT_MELEE_DAMAGE),  .range = {low, high}},                            \
    {"shot",     type, STAT(STAT_RANGED_DAMAGE), .range = {low, high}},                            \
    {"spell",    type, STAT(STAT_SPELL_DAMAGE),  .range = {low, high}},                            \
    {"recovery", type, STAT(STAT_HEALTH_REGEN),  .range = {low, high}},                            \
    {"focus",    type, STAT(STAT_MANA_REGEN),    .range = {low, high}},                            \
    {"stealth",  type, STAT(STAT_STEALTH),       .range = {-FOV_MAX_RADIUS, FOV_MAX_RADIUS}},      \
    {"light",    type, STAT(STAT_LIGHT),         RADIUS_RANGE},                                    \
    {"night",    type, STAT(STAT_NIGHT_VISION),  RADIUS_RANGE},                                    \
    {"heat",     type, STAT(STAT_HEAT_VISION),   RADIUS_RANGE}

const FieldSchema schema_stats[] = {STAT_FIELDS(FIELD_INTEGER, -1000, 1000), {}};
static const FieldSchema growth_fields[] = {STAT_FIELDS(FIELD_TENTHS, 0, 100), {}};
static_assert(COUNT_OF(schema_stats) - 1 == STAT_COUNT, "a stat has no key");

#define TARGET_TYPE Appearance
const FieldSchema schema_appearance[] = {
    {"name",   FIELD_TEXT, MEMBER(name), .is_required = true},
    {"glyph",  FIELD_GLYPH, MEMBER(glyph)},
    {"colour", FIELD_ENUM, MEMBER(colour), .value_words = colour_words},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE Ability
const FieldSchema schema_ability[] = {
    {"reach",          FIELD_ENUM, MEMBER(targeting), .value_words = targeting_words},
    {"range",          FIELD_INTEGER, MEMBER(range), RADIUS_RANGE},
    {"radius",         FIELD_INTEGER, MEMBER(radius), RADIUS_RANGE},
    {"damage",         FIELD_RANGE, MEMBER(short_form.damage), POINTS_RANGE},
    {"weapon_percent", FIELD_INTEGER, MEMBER(weapon_percent), .range = {0, 1000},
                       .is_percent = true},
    {"heal",           FIELD_INTEGER, MEMBER(short_form.health_restored), POINTS_RANGE},
    {"mana",           FIELD_INTEGER, MEMBER(short_form.mana_restored), POINTS_RANGE},
    {"status",         FIELD_REFERENCE, MEMBER(short_form.status), .referenced_type = "status"},
    {"turns",          FIELD_INTEGER, MEMBER(short_form.status_turns), .range = {1, 10'000}},
    {"chance",         FIELD_INTEGER, MEMBER(short_form.status_chance_percent), .range = {1, 100},
                       .default_value = 100, .is_percent = true},
    {"cures",          FIELD_CUSTOM, MEMBER(short_form.cures), .parse = script_parse_cures},
    {"feat",           FIELD_ENUM, MEMBER(short_form.feat), .value_words = feat_words},
    {"effects",        EFFECTS(effects)},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE LoadedWorld
const FieldSchema schema_world[] = {
    {"endless",       FIELD_BOOLEAN, MEMBER(world.is_endless)},
    {"rooms_name",    FIELD_TEXT, MEMBER(world.rooms_name)},
    {"caves_name",    FIELD_TEXT, MEMBER(world.caves_name)},
    {"untitled_name", FIELD_TEXT, MEMBER(untitled_name)},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE TileDefinition
const FieldSchema schema_tile[] = {
    {"code",        FIELD_GLYPH, MEMBER(code)},
    {"",            FIELD_GROUP, MEMBER(appearance), .fields = schema_appearance},
    {"walkable",    FIELD_BOOLEAN, MEMBER(is_walkable)},
    {"opaque",      FIELD_BOOLEAN, MEMBER(is_opaque)},
    {"cost",        FIELD_INTEGER, MEMBER(move_cost), .range = {1, 9}, .default_value = 1},
    {"light",       FIELD_INTEGER, MEMBER(light_radius), RADIUS_RANGE},
    {"stairs",      FIELD_ENUM, MEMBER(depth_delta), .range = {-1, 1}, .value_words = stairs_words},
    {"notable",     FIELD_BOOLEAN, MEMBER(is_notable)},
    {"blood",       FIELD_BOOLEAN, MEMBER(is_blood)},
    {"opens_to",    FIELD_TILE, MEMBER(opened_code), .referenced_type = "tile"},
    {"closes_to",   FIELD_TILE, MEMBER(closed_code), .referenced_type = "tile"},
    {"bloodies_to", FIELD_TILE, MEMBER(bloodied_code), .referenced_type = "tile"},
    {"seems",       FIELD_TILE, MEMBER(disguise_code), .referenced_type = "tile"},
    {"found_as",    FIELD_TILE, MEMBER(revealed_code), .referenced_type = "tile"},
    {"about",       FIELD_TEXT, MEMBER(description)},
    {"key",         FIELD_REFERENCE, MEMBER(key_item), .referenced_type = "item"},
    {"keeps_key",   FIELD_BOOLEAN, MEMBER(keeps_key)},
    {"burns_to",    FIELD_TILE, MEMBER(burnt_code), .referenced_type = "tile"},
    {"on_enter",    EFFECTS(enter_effects)},
    {"on_bump",     EFFECTS(bump_effects)},
    {"hazard",      FIELD_BOOLEAN, MEMBER(is_hazard)},
    {"persists",    FIELD_BOOLEAN, MEMBER(is_persistent)},
    {},
};
#undef TARGET_TYPE

#define EVENT_EFFECTS(event)                                                                       \
    FIELD_CUSTOM, .offset = (event) * sizeof(EffectList), .parse = script_parse_effects
const FieldSchema schema_equipment_effects[] = {
    {"on_hit",    EVENT_EFFECTS(EQUIPMENT_ON_HIT)},
    {"on_hurt",   EVENT_EFFECTS(EQUIPMENT_ON_HURT)},
    {"each_turn", EVENT_EFFECTS(EQUIPMENT_EACH_TURN)},
    {},
};

#define TARGET_TYPE ItemDefinition
const FieldSchema schema_item[] = {
    {"",          FIELD_GROUP, MEMBER(appearance), .fields = schema_appearance},
    {"about",     FIELD_TEXT, MEMBER(description)},
    {"slot",      FIELD_ENUM, MEMBER(slot), .value_words = schema_slot_words},
    {"price",     FIELD_INTEGER, MEMBER(price), AMOUNT_RANGE},
    {"quest",     FIELD_BOOLEAN, MEMBER(is_quest_item)},
    {"depths",    FIELD_RANGE, MEMBER(depth_range), DEPTH_RANGE},
    {"frequency", FIELD_INTEGER, MEMBER(spawn_weight), POINTS_RANGE},
    {"",          FIELD_GROUP, MEMBER(ability), .fields = schema_ability},
    {"resists",   RESISTANCES(resistances)},
    {"bonus.",    FIELD_GROUP, MEMBER(stat_bonuses), .fields = schema_stats},
    {"proper",    FIELD_BOOLEAN, MEMBER(has_proper_name)},
    {"",          FIELD_GROUP, MEMBER(equipment_effects), .fields = schema_equipment_effects},

    {"charges",         FIELD_RANGE, MEMBER(charges), .range = {1, ITEM_MAX_CHARGES}},
    {"keeps_empty",     FIELD_BOOLEAN, MEMBER(is_kept_empty)},
    {"fuel",            FIELD_INTEGER, MEMBER(max_fuel), .range = {1, MAX_NUMBER}},
    {"max_enchantment", FIELD_INTEGER, MEMBER(max_enchantment), .range = {0, ITEM_MAX_ENCHANTMENT}},
    {"enchant_chance",  FIELD_INTEGER, MEMBER(enchant_percent), .range = {0, 100},
                        .is_percent = true},
    {"affix_chance",    FIELD_INTEGER, MEMBER(affix_percent), .range = {0, 100},
                        .is_percent = true},
    {"enchant.",        FIELD_GROUP, MEMBER(enchantment_bonuses), .fields = schema_stats},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE MonsterDefinition
const FieldSchema schema_monster[] = {
    {"",           FIELD_GROUP, MEMBER(appearance), .fields = schema_appearance},
    {"about",      FIELD_TEXT, MEMBER(description)},
    {"health",     FIELD_INTEGER, MEMBER(stats[STAT_HEALTH]), .range = {1, 10'000},
                   .is_required = true},
    {"accuracy",   FIELD_INTEGER, MEMBER(stats[STAT_ACCURACY]), .range = {-1000, 1000}},
    {"evasion",    FIELD_INTEGER, MEMBER(stats[STAT_EVASION]), .range = {-1000, 1000}},
    {"armour",     FIELD_INTEGER, MEMBER(stats[STAT_ARMOUR]), POINTS_RANGE},
    {"recovery",   FIELD_INTEGER, MEMBER(stats[STAT_HEALTH_REGEN]), POINTS_RANGE},
    {"speed",      FIELD_INTEGER, MEMBER(speed), .range = {10, 400}, .default_value = 100},
    {"sight",      FIELD_INTEGER, MEMBER(sight_radius), RADIUS_RANGE, .default_value = 6},
    {"experience", FIELD_INTEGER, MEMBER(experience), POINTS_RANGE},
    {"traits",     FIELD_BIT_SET, MEMBER(traits), .value_words = schema_trait_words},
    {"reload",     FIELD_INTEGER, MEMBER(shot.cooldown_turns), .range = {0, 100}},
    {"gold",       FIELD_RANGE, MEMBER(gold), POINTS_RANGE},
    {"drops",      FIELD_DROPS, MEMBER(drops)},
    {"depths",     FIELD_RANGE, MEMBER(depth_range), DEPTH_RANGE},
    {"frequency",  FIELD_INTEGER, MEMBER(spawn_weight), POINTS_RANGE},
    {"melee.",     FIELD_GROUP, MEMBER(melee.ability), .fields = schema_ability},
    {"shot.",      FIELD_GROUP, MEMBER(shot.ability), .fields = schema_ability},
    {"proper",     FIELD_BOOLEAN, MEMBER(has_proper_name)},
    {"resists",    RESISTANCES(resistances)},
    {"each_turn",  EFFECTS(turn_effects)},
    {"on_alert",   EFFECTS(alert_effects)},
    {"on_hurt",    EFFECTS(hurt_effects)},
    {"on_noise",   EFFECTS(noise_effects)},
    {"on_death",   EFFECTS(death_effects)},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE HeroClass
const FieldSchema schema_class[] = {
    {"name",    FIELD_TEXT, MEMBER(name), .is_required = true},
    {"about",   FIELD_TEXT, MEMBER(description)},
    {"kit",     FIELD_STACKS, MEMBER(starting_items)},
    {"",        FIELD_GROUP, MEMBER(base_stats), .fields = schema_stats},
    {"growth.", FIELD_GROUP, MEMBER(stat_growth_tenths), .fields = growth_fields},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE Skill
const FieldSchema schema_skill[] = {
    {"name",   FIELD_TEXT, MEMBER(name), .is_required = true},
    {"about",  FIELD_TEXT, MEMBER(description)},
    {"branch", FIELD_TEXT, MEMBER(branch)},
    {"after",  FIELD_SIBLING, MEMBER(prerequisite)},
    {"rank",   FIELD_INTEGER, MEMBER(minimum_rank), .range = {1, 100}, .default_value = 1},
    {"cost",   FIELD_INTEGER, MEMBER(mana_cost), POINTS_RANGE},
    {"",       FIELD_GROUP, MEMBER(ability), .fields = schema_ability},
    {"resists", RESISTANCES(resistances)},
    {"bonus.", FIELD_GROUP, MEMBER(stat_bonuses), .fields = schema_stats},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE Npc
const FieldSchema schema_npc[] = {
    {"",         FIELD_GROUP, MEMBER(appearance), .fields = schema_appearance},
    {"about",    FIELD_TEXT, MEMBER(description)},
    {"greeting", FIELD_TEXT, MEMBER(greeting), .is_required = true},
    {"wares",    FIELD_ITEMS, MEMBER(shop_items)},
    {"heals",    FIELD_BOOLEAN, MEMBER(is_healer)},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE DialogueTopic
const FieldSchema schema_topic[] = {
    {"ask",   FIELD_TEXT, MEMBER(question), .is_required = true},
    {"reply", FIELD_TEXT, MEMBER(reply), .is_required = true},
    {"if",    CONDITIONS(conditions)},
    {"do",    EFFECTS(effects)},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE Quest
const FieldSchema schema_quest[] = {
    {"title",      FIELD_TEXT, MEMBER(title), .is_required = true},
    {"giver",      FIELD_REFERENCE, MEMBER(giver), .referenced_type = "person"},
    {"after",      FIELD_SIBLING, MEMBER(prerequisite)},
    {"offer",      FIELD_TEXT, MEMBER(offer), .is_required = true},
    {"hands",      FIELD_REFERENCE, MEMBER(delivery_item), .referenced_type = "item"},
    {"experience", FIELD_INTEGER, MEMBER(experience), AMOUNT_RANGE},
    {"gold",       FIELD_INTEGER, MEMBER(gold), AMOUNT_RANGE},
    {"reward",     FIELD_REFERENCE, MEMBER(reward_item), .referenced_type = "item"},
    {"if",         CONDITIONS(conditions)},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE QuestStage
const FieldSchema schema_stage[] = {
    {"goal",    FIELD_ENUM, MEMBER(goal), .value_words = goal_words, .is_required = true},
    {"count",   FIELD_INTEGER, MEMBER(count), .range = {1, 999}, .default_value = 1},
    {"depth",   FIELD_INTEGER, MEMBER(depth), DEPTH_RANGE},
    {"marker",  FIELD_ID, MEMBER(marker)},
    {"monster", FIELD_REFERENCE, MEMBER(monster), .referenced_type = "monster"},
    {"item",    FIELD_REFERENCE, MEMBER(item), .referenced_type = "item"},
    {"person",  FIELD_REFERENCE, MEMBER(npc), .referenced_type = "person"},
    {"task",    FIELD_TEXT, MEMBER(task), .is_required = true},
    {"done",    FIELD_TEXT, MEMBER(completion_text)},
    {"until",   CONDITIONS(conditions)},
    {"do",      EFFECTS(effects)},
    {},
};
#undef TARGET_TYPE
// clang-format on
