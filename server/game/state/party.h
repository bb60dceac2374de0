// Parties, and groups of their members. The commands that change a party are in the social layer.
#pragma once

#include <uthash.h>

#include "game/state/creature.h"
#include "game/types/settings.h"

// Includes the offline members. At most PARTY_MAX_MEMBERS are in play at a time.
static constexpr int PARTY_MAX_ROSTER_SIZE = 24;

typedef struct {
    int64_t hero_id;
    char name[ACCOUNT_NAME_SIZE];
} RosterEntry;

// The game's party registry owns it.
typedef struct {
    // Stored.
    uint64_t id;
    PartyPace pace;
    VEC(RosterEntry) roster; // every member, in order of joining

    // Not stored.
    HeroList members;          // those in play
    int64_t scout_id;          // the member that last started auto-explore
    Time scout_expiry_time_ms; // until then, auto-explore by another member follows the scout
    bool is_dirty;             // in DirtySet.parties
    UT_hash_handle id_handle;
} Party;

// One hero, at index 0, followed by some members of that hero's party.
typedef struct {
    Hero *heroes[PARTY_MAX_MEMBERS];
    int count;
} HeroGroup;

Time party_get_pace_ms(const Party *party, const GameSettings *settings);
bool party_are_companions(const Hero *one, const Hero *other);
// Returns the member of the hero's party that has `id` and is in play, or null.
Hero *party_find_member(const Hero *hero, int64_t id);
// Returns -1 if `hero_id` is not a member.
int party_find_roster_index(const Party *party, int64_t hero_id);
// Returns `hero` and the party members on the same level that are not away.
HeroGroup party_get_reward_group(const Hero *hero);
