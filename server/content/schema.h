// The fields of the basic record types, and what other tables of fields share with them.
#pragma once

#include "content/field_parser.h"
#include "content/script_parser.h"
#include "grid/fov.h"

extern const FieldSchema schema_world[], schema_tile[], schema_item[], schema_monster[],
    schema_class[], schema_skill[], schema_npc[], schema_topic[], schema_quest[], schema_stage[];
// Groups of fields that several record types share.
extern const FieldSchema schema_ability[], schema_stats[], schema_appearance[],
    schema_equipment_effects[];
extern const char *const schema_trait_words[], *const schema_slot_words[];

// Within each table, TARGET_TYPE is the struct that the table fills.
#define MEMBER(member) .offset = offsetof(TARGET_TYPE, member)
#define DEPTH_RANGE .range = {0, LEVEL_MAX_DEPTH}
#define RADIUS_RANGE .range = {0, FOV_MAX_RADIUS}
#define AMOUNT_RANGE .range = {0, MAX_NUMBER}
#define POINTS_RANGE .range = {0, 10'000}
#define EFFECTS(member) FIELD_CUSTOM, MEMBER(member), .parse = script_parse_effects
#define CONDITIONS(member) FIELD_CUSTOM, MEMBER(member), .parse = script_parse_conditions
#define RESISTANCES(member) FIELD_CUSTOM, MEMBER(member), .parse = script_parse_resistances
