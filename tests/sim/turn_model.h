// A reference model of the turn rules. The spies update it from the commands and actions that they
// observe. It reads none of the game's deadlines, and has its own copy of each documented limit.
#pragma once

#include "game/state/game_state.h"
#include "sim.h"

static constexpr int MODEL_ACTIONS_PER_SECOND = 30;

// What must stay the same while a hero is paused or out of play.
typedef struct {
    int health, mana;
    int fuel_percent, surplus_fuel; // of the equipped light
    uint64_t status_hash; // of their ids and turns, so that it is comparable across a reload
} Vitals;

// A hero when it was removed from play.
typedef struct {
    uint64_t layout_hash; // 0 if unknown, as after a crash
    Point position;
    int level_reset_count; // when the hero entered that level
    Vitals vitals;
} LogoutSnapshot;

typedef struct {
    int owed_round_count;    // rounds that its last action has yet to consume
    Time wait_start_time_ms; // of its last action, or of the end of the last round that it acted in
    Time input_time_ms;
    Time action_times_ms[MODEL_ACTIONS_PER_SECOND]; // a ring buffer, indexed by action_count
    long action_count;
    bool needs_frame; // it has acted, and no frame has been sent since
    Point anchor_position;

    bool is_paused, is_away;
    Vitals paused_vitals;
    CreatureIdList paused_pursuer_ids;

    bool has_queued_actions;    // if false, the next two are stale
    CreatureIdList visible_ids; // when the action queue became nonempty
    bool was_hurt;              // since then

    LogoutSnapshot logout;
    bool has_unreported_death;
    // The oldest tell that it was sent while offline and has not received. Empty for none.
    char pending_tell[64], pending_tell_sender[ACCOUNT_NAME_SIZE];
} HeroModel;

typedef struct {
    Hero *hero;
    Time deadline_ms; // 0 unless the round waits for `hero`
    bool is_pace;     // the limit of a companion expires before that of any stranger
} EncounterMember;

// A zeroed one is empty, and one can be filled repeatedly.
typedef struct {
    VEC(EncounterMember) members;
    MonsterList monsters;
    bool has_begun; // a member has acted
} ReferenceEncounter;

HeroModel *model_get_hero(const Sim *sim, int64_t hero_id);
// Discards every hero's model.
void model_reset(Sim *sim);
Vitals model_get_vitals(const Hero *hero);
bool model_has_vitals(const Hero *hero, const Vitals *expected);
// These two read the definitions, not the cached bit sets.
bool model_has_status_flag(const Creature *creature, StatusFlag flag);
bool model_has_trait(const Creature *creature, MonsterTrait trait);
// Counts gold, or every variant of the base `item` in the inventory.
int model_count_carried(const Hero *hero, const ItemDefinition *item);
// `other` may be null.
bool model_are_companions(const Hero *one, const Hero *other);
// Returns 0 if `hero` has no party.
Time model_get_pace_ms(const Sim *sim, const Hero *hero);
bool model_contains_id(const CreatureIdList *ids, CreatureId id);

// Replaces the contents of `encounter` with the encounter of `hero` and its expected deadlines.
void model_collect_encounter(const Sim *sim, Hero *hero, ReferenceEncounter *encounter);
// Returns null if `hero` is not a member.
const EncounterMember *model_find_member(const ReferenceEncounter *encounter, const Hero *hero);
bool model_contains_monster(const MonsterList *monsters, const Monster *monster);
void model_free_encounter(ReferenceEncounter *encounter);
