#include "content/definition_validator.h"

#include <ctype.h>

#include "content/item_records.h"
#include "content/mechanic_validator.h"
#include "content/record_parser.h"
#include "content/record_type.h"
#include "content/world_loader.h"

void validator_require_condition(LoadContext *context, const ParsedRecord *record,
                                 bool is_satisfied, const char *key, const char *message) {
    if (!is_satisfied)
        load_context_add_fault(context, record_get_location(record, key), "[%s]: %s",
                               record->heading, message);
}

void validator_require_key(LoadContext *context, const ParsedRecord *record, const char *prefix,
                           const char *key, const char *reason) {
    if (!record_has_value(context, record, prefix, key))
        load_context_add_fault(context, record->location, "[%s] needs %s%s, %s", record->heading,
                               prefix, key, reason);
}

// The renderer reserves @, ? and :.
void validator_check_glyph(LoadContext *context, const ParsedRecord *record, char glyph) {
    validator_require_condition(context, record, glyph, "glyph", "glyph is required");
    validator_require_condition(
        context, record, !glyph || !strchr("@?:", glyph), "glyph",
        "the glyph cannot be @ (a hero), ? (a dim shape) or : (remembered floor)");
}

static void check_spawn_weight(LoadContext *context, const ParsedRecord *record, int spawn_weight) {
    if (spawn_weight)
        validator_require_key(context, record, "", "depths", "because it has a frequency");
}

static void check_stateless(LoadContext *context, const ParsedRecord *record, const char *key,
                            const ItemDefinition *item) {
    validator_require_condition(context, record, !item || !item->base, key,
                                "an item in any state counts here, so name it by its id alone");
}

static bool has_stairs(const World *world, int depth_delta) {
    for (int code = 0; code < TILE_CODE_COUNT; code++) {
        if (world->definitions.tiles[code].depth_delta == depth_delta)
            return true;
    }
    return false;
}

void validator_check_world(LoadContext *context, const ParsedRecord *record) {
    const World *world = context->world;
    if (!world->is_endless)
        return;
    validator_require_key(context, record, "", "rooms_name", "because endless = yes");
    validator_require_key(context, record, "", "caves_name", "because endless = yes");
    validator_require_condition(context, record, has_stairs(world, -1) && has_stairs(world, 1),
                                "endless",
                                "endless levels need tiles for stairs up and stairs down");
}

// Returns the first requirement on `secret` and `disguise` that they do not meet, or null.
static const char *find_disguise_difference(const TileDefinition *secret,
                                            const TileDefinition *disguise) {
    if (secret->is_walkable != disguise->is_walkable)
        return "have the same value of walkable";
    if (secret->is_opaque != disguise->is_opaque)
        return "have the same value of opaque";
    if (secret->light_radius != disguise->light_radius)
        return "have the same value of light";
    if (secret->is_walkable && secret->move_cost != disguise->move_cost)
        return "have the same value of cost";
    if (secret->is_walkable && secret->depth_delta != disguise->depth_delta)
        return "have the same value of stairs";
    return !secret->burnt_code != !disguise->burnt_code ? "both have burns_to, or neither"
                                                        : nullptr;
}

void validator_check_tile(LoadContext *context, const ParsedRecord *record) {
    TileDefinition *tile = record->definition;
    validator_require_condition(context, record, !tile->disguise_code == !tile->revealed_code,
                                "seems", "a secret needs both seems and found_as");
    validator_require_condition(context, record, !tile->depth_delta || tile->is_walkable, "stairs",
                                "stairs must be walkable");
    validator_require_condition(context, record, !tile->key_item || tile->opened_code, "key",
                                "a tile with a key needs opens_to");
    check_stateless(context, record, "key", tile->key_item);
    if (tile->disguise_code) {
        const TileDefinition *disguise = &context->world->definitions.tiles[tile->disguise_code];
        validator_require_condition(context, record, !disguise->disguise_code, "seems",
                                    "seems cannot name another secret");
        const char *difference = find_disguise_difference(tile, disguise);
        if (difference)
            load_context_add_fault(context, record_get_location(record, "seems"),
                                   "[%s]: a secret and the tile named by seems must %s",
                                   record->heading, difference);
        tile->appearance.glyph =
            (char)(disguise->appearance.glyph ? disguise->appearance.glyph : disguise->code);
        tile->appearance.colour = disguise->appearance.colour;
        return;
    }
    if (!tile->appearance.glyph && record_has_value(context, record, "", "code"))
        tile->appearance.glyph = (char)tile->code;
    validator_check_glyph(context, record, tile->appearance.glyph);
    validator_require_condition(context, record, !isalnum((unsigned char)tile->appearance.glyph),
                                "glyph", "a tile's glyph cannot be a letter or a digit");
}

void validator_check_item(LoadContext *context, const ParsedRecord *record) {
    ItemDefinition *item = record->definition;
    validator_check_glyph(context, record, item->appearance.glyph);
    check_spawn_weight(context, record, item->spawn_weight);
    TargetingMode default_targeting = TARGETING_SELF;
    if (item->slot == SLOT_WEAPON || item->slot == SLOT_RANGED) {
        default_targeting = item->slot == SLOT_WEAPON ? TARGETING_TOUCH : TARGETING_BOLT;
        if (!effect_find(item->ability.effects, EFFECT_DAMAGE))
            validator_require_key(context, record, "", "damage", "because it is a weapon");
    }
    mechanic_finish_ability(context, record, "", &item->ability, default_targeting);
    item_records_check_state(context, record);
}

void validator_check_monster(LoadContext *context, const ParsedRecord *record) {
    MonsterDefinition *monster = record->definition;
    validator_check_glyph(context, record, monster->appearance.glyph);
    check_spawn_weight(context, record, monster->spawn_weight);
    mechanic_finish_ability(context, record, "melee.", &monster->melee.ability, TARGETING_TOUCH);
    mechanic_finish_ability(context, record, "shot.", &monster->shot.ability, TARGETING_BOLT);
    monster->melee.id = "melee";
    monster->melee.is_melee = true;
    monster->shot.id = "shot";

    // A shot that is not aimed, such as a howl or a ward, is preferred even at melee range.
    bool prefers_shot = !ability_is_aimed(&monster->shot.ability);
    MonsterAbility *choices[] = {prefers_shot ? &monster->shot : &monster->melee,
                                 prefers_shot ? &monster->melee : &monster->shot};
    for (int i = 0; i < 2; i++)
        if (choices[i]->ability.targeting != TARGETING_NONE)
            mechanic_append_ability(monster, choices[i]);
}

void validator_check_class(LoadContext *context, const ParsedRecord *record) {
    const HeroClass *class = record->definition;
    validator_require_condition(context, record, class->base_stats[STAT_HEALTH] > 0, "health",
                                "health must be at least 1");
    validator_require_condition(context, record, class->base_stats[STAT_MANA] >= 0, "mana",
                                "mana cannot be below 0");
    if (class->starting_items.count > INVENTORY_MAX_STACKS)
        load_context_add_fault(context, record_get_location(record, "kit"),
                               "kit has %d entries; the maximum is %d", class->starting_items.count,
                               INVENTORY_MAX_STACKS);
}

static const char *const cycle_message = "after forms a dependency cycle";

void validator_check_skill(LoadContext *context, const ParsedRecord *record) {
    Skill *skill = record->definition;
    mechanic_finish_ability(context, record, "", &skill->ability, TARGETING_SELF);
    const Skill *ancestor = skill->prerequisite;
    for (int i = 0; ancestor && ancestor != skill && i < CLASS_MAX_SKILLS; i++)
        ancestor = ancestor->prerequisite;
    validator_require_condition(context, record, ancestor != skill, "after", cycle_message);
    // A skill without a branch inherits that of its nearest prerequisite that has one.
    ancestor = skill->prerequisite;
    for (int i = 0; ancestor && !skill->branch && i < CLASS_MAX_SKILLS; i++) {
        skill->branch = ancestor->branch;
        ancestor = ancestor->prerequisite;
    }
}

void validator_check_npc(LoadContext *context, const ParsedRecord *record) {
    const Npc *npc = record->definition;
    validator_check_glyph(context, record, npc->appearance.glyph);
    VEC_EACH (shop_item, npc->shop_items) {
        const ItemDefinition *base = item_get_base(*shop_item);
        if (base->price == 0)
            load_context_add_fault(context, record_get_location(record, "wares"),
                                   "[item.%s] needs a price to be sold", base->id);
    }
}

void validator_check_quest(LoadContext *context, const ParsedRecord *record) {
    const Quest *quest = record->definition;
    if (quest->stages.count == 0)
        load_context_add_fault(context, record->location, "[%s] needs at least one [stage.%s.ID]",
                               record->heading, quest->id);
    const Quest *ancestor = quest->prerequisite;
    for (int i = 0; ancestor && ancestor != quest && i < context->world->quests.count; i++)
        ancestor = ancestor->prerequisite;
    validator_require_condition(context, record, ancestor != quest, "after", cycle_message);
}

void validator_check_stage(LoadContext *context, const ParsedRecord *record) {
    static const char *const required_keys[][2] = {
        [GOAL_ENTER] = {"marker"},  [GOAL_BLOOD] = {"depth"},
        [GOAL_DESCEND] = {"depth"}, [GOAL_KILL] = {"monster"},
        [GOAL_FETCH] = {"item"},    [GOAL_DELIVER] = {"item", "person"},
        [GOAL_TALK] = {"person"},   [GOAL_CONDITION] = {"until"},
    };
    const QuestStage *stage = record->definition;
    for (int i = 0; i < 2 && required_keys[stage->goal][i]; i++)
        validator_require_key(context, record, "", required_keys[stage->goal][i], "for its goal");
    check_stateless(context, record, "item", stage->item);
}

void validator_check_required_records(LoadContext *context) {
    const Definitions *definitions = &context->world->definitions;
    SourceFileLocation location = {context->name, 0};
    if (!definitions->tiles['.'].is_walkable)
        load_context_add_fault(context, location,
                               "a world needs a walkable [tile.ID] with the code .");
    if (!definitions->tiles['#'].code || definitions->tiles['#'].is_walkable)
        load_context_add_fault(context, location,
                               "a world needs a [tile.ID] with the code # that is not walkable");
    if (definitions->classes.count == 0)
        load_context_add_fault(context, location, "a world needs at least one [class.ID]");
}

void validator_check_markers(LoadContext *context) {
    VEC_EACH (record, context->records) {
        const RecordEntry *entry =
            record->has_fault ? nullptr : record_find_entry(record, "marker");
        if (!entry || !*entry->value)
            continue;
        const char **marker = strcmp(record->type->name, "stage") == 0
                                  ? &((QuestStage *)record->definition)->marker
                                  : &((Trigger *)record->definition)->marker;
        *marker = world_loader_find_marker(context->world, *marker);
        if (!*marker)
            load_context_add_fault(context, entry->location, "no level has the marker \"%s\"",
                                   entry->value);
    }
}
