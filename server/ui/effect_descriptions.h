// Generates descriptions from effects, so that the two cannot disagree. `formatter` owns the
// results.
#pragma once

#include "definitions/ability.h"
#include "definitions/monster.h"
#include "definitions/status.h"
#include "ui/message_formatter.h"

const char *describe_stat(MessageFormatter *formatter, Stat stat);
// "damage 2-5, range 6, armour +1, 50% resistance to fire".
const char *describe_effects(MessageFormatter *formatter, const Ability *ability,
                             const int stat_bonuses[STAT_COUNT], ResistanceList resistances);
// The same for an item, with its affix, its effects while equipped and its capacity.
const char *describe_item_effects(MessageFormatter *formatter, const ItemDefinition *item);
// For effects that something other than the reader runs, such as a tile or a field.
const char *describe_effect_list(MessageFormatter *formatter, EffectList effects);
const char *describe_status_definition(MessageFormatter *formatter, const StatusDefinition *status);
// Its resistances, and its abilities other than melee and shot.
const char *describe_monster_abilities(MessageFormatter *formatter,
                                       const MonsterDefinition *monster);
