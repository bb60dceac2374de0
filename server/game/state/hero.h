// The state of one hero, grouped by job. The game's hero registry owns it.
#pragma once

#include <uthash.h>

#include "base/rate_limiter.h"
#include "game/state/chat_messages.h"
#include "game/state/flag_set.h"
#include "game/state/hero_activity.h"
#include "game/state/offer.h"
#include "game/state/party.h"
#include "game/state/quest_progress.h"
#include "game/types/command.h"
#include "game/types/listener.h"

static constexpr int MAX_IGNORED_NAMES = 50;

// The part of a hero that is stored, besides its identity and its Creature.
typedef struct {
    const HeroClass *class;
    int branch_number, depth, instance_number;
    uint64_t layout_hash; // of the level that the hero is on; 0 before the first login
    int experience, max_depth, gold;
    int mana;
    int mana_hundredths;        // regenerated mana that is not yet a whole point
    unsigned skill_mask;        // a bit for each of the class's skills; stored by id
    VEC(char *) dormant_skills; // owned ids of learnt skills that `class` lacks
    ItemStack inventory[INVENTORY_MAX_STACKS];
    int inventory_count;
    const ItemDefinition *equipped[SLOT_COUNT];
    bool is_light_out;
    int surplus_fuel;      // turns that the equipped light has beyond its whole percentage
    QuestProgress *quests; // owned; one for each of the world's quests; stored by id
    VEC(CompletedStage) completed_stages;
    FlagSet flags;
    int level_reset_count;        // of its level, when it entered
    unsigned completed_hint_mask; // a bit for each Hint
    uint64_t party_id;            // 0 for none; stale if the party's roster lacks the hero
    uint64_t legacy_party_id;     // from a record that predates rosters; 0 once it is in one
    int down_rounds_left;         // nonzero while the hero is down; see rules/knockout.h
    bool is_sharing_vision;
    int loot_share; // the total price of the found items that the party assigned to the hero
    VEC(IgnoredName) ignored_names;
    Preferences preferences;
    UnreadMessages unread;
    VEC(ExploredMap *)
    explored_maps; // owned; one for each layout that the hero has visited
} HeroRecord;

// What a hero perceives now. The perception layer keeps it current.
typedef struct {
    ExploredMap *explored_map;  // of the current level; an element of HeroRecord.explored_maps
    ViewChange view_change;     // the highest since the listener was last notified
    bool has_stale_threats;     // a threat may have entered or left the view
    CreatureIdList noticed_ids; // creatures that no longer interrupt the hero
    FovCache far_fov;           // lines of sight up to FAR_SIGHT_RADIUS, whether or not lit
    FovCache heat_fov;
    FovCache light_fov; // used only if the light's radius differs from the hero's sight radius
    Vision sight;
    Fov near_fov_storage,
        far_fov_storage; // the storage of Creature.fov_cache and of far_fov
} HeroPerception;

// What a hero is doing, and when it may act next.
typedef struct {
    VEC(Command) action_queue;
    AutoAction auto_action;
    PointList visited_item_cells; // item cells of this level that auto-explore must not revisit
    DialogueState dialogue;
    VEC(const ItemDefinition *) shop_stock; // the wares of the dialogue's NPC, as rolled
    FollowState follow;
    struct {
        LevelKey key;
        const char *marker;
        Time deadline_ms;                 // 0 if there is none
    } pending_teleport;                   // waits for its level to load
    MonsterList pursuers;                 // the monsters that have an AggroEntry for the hero
    CreatureIdList suspended_pursuer_ids; // the pursuers when the pause began
    int busy_round_count;                 // rounds that must end before the next action
    Time round_deadline_ms; // when the round stops waiting for the hero; 0 unless it is waiting
    Point anchor_position;  // where the hero's last action ended; swaps keep it near this cell
    bool is_approaching;    // its last action was COMMAND_APPROACH
    bool is_paused;         // it missed a round or is away, and has had no input since
    bool is_away;           // it has had no input for the away timeout
    bool is_arriving;       // has not acted since entering the level
    bool is_quitting;
    Time last_action_time_ms, next_action_time_ms, last_input_time_ms;
    Time removal_deadline_ms; // when a hero without a player is removed from play
    TimerNode timer;
} TurnState;

// A hero's relations with other players that are not stored.
typedef struct {
    Party *party;      // null for none
    Colour colour;     // within the party
    VEC(Offer) offers; // to this hero, at most one per sender; oldest first
    TradeSide trade;
    Point ping_position; // on the hero's current level
    Time ping_expiry_time_ms;
    RateLimiter chat_limiter;
    bool has_seen_instance_notice; // NOTE_CROWDED is sent at most once
} SocialState;

struct Hero {
    Creature creature;
    int64_t id; // the account's
    char name[ACCOUNT_NAME_SIZE], folded_name[ACCOUNT_NAME_SIZE];
    int rank;                     // derived from record.experience
    const GameListener *listener; // null if no player is attached
    void *listener_context;
    bool is_dirty;                         // in DirtySet.heroes
    UT_hash_handle id_handle, name_handle; // for the hash tables of HeroRegistry

    HeroRecord record;
    HeroPerception perception;
    TurnState turn;
    SocialState social;
};

static inline bool hero_is_down(const Hero *hero) {
    return hero->record.down_rounds_left > 0;
}

// Monsters ignore a hero that is paused or down, or that has not acted since entering the level.
static inline bool hero_is_targetable(const Hero *hero) {
    return !hero->turn.is_paused && !hero->turn.is_arriving && !hero_is_down(hero);
}

// Returns the index into HeroRecord.ignored_names, or -1.
int hero_find_ignored_index(const Hero *hero, const char *folded_name);
static inline bool hero_is_ignoring(const Hero *hero, const char *folded_name) {
    return hero_find_ignored_index(hero, folded_name) >= 0;
}
bool hero_is_ignoring_display_name(const Hero *hero, const char *name);

// Returns null if the hero has never visited `layout_hash`.
ExploredMap *hero_find_explored_map(const Hero *hero, uint64_t layout_hash);
// Returns the hero's explored map of `layout_hash`. A missing one is added, empty and packed.
ExploredMap *hero_ensure_explored_map(Hero *hero, uint64_t layout_hash);
// `hero` must no longer be in any list of a game that outlives it.
void hero_free(Hero *hero);
