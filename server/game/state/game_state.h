// The whole state of a game, for the game's inner layers and for persistence. In these headers,
// fields marked "stored" survive a restart; the others are derived or reset.
#pragma once

#include "game/state/encounter.h"
#include "game/state/hero.h"
#include "game/state/level.h"
#include "game/state/monster.h"
#include "game/types/event.h"
#include "game/types/settings.h"

// The database key of the sectors of one level instance.
typedef struct {
    LevelKey level_key;
    int number;
    uint64_t layout_hash;
} InstanceKey;

// Which levels are in memory. See rules/level_cache.h.
typedef struct {
    LevelList levels; // owned base levels: the authored ones, then the generated ones by key
    VEC(LevelKey) unloaded_keys;  // of generated levels that are stored but not in memory
    VEC(LevelKey) requested_keys; // of the unloaded levels next to a hero; oldest first
    VEC(LevelKey) loaded_keys;    // since the last time event
} LevelCache;

// The heroes in memory. Only hero_registry.c modifies it.
typedef struct {
    HeroList all;                 // owned
    HeroList online;              // those with a player attached, in order of login
    Hero *by_id, *online_by_name; // uthash tables of `all` and of `online`
} HeroRegistry;

// The shouts that are not yet delivered. See social/broadcast.h.
typedef struct {
    VEC(Broadcast) pending; // oldest first
    Time next_batch_time_ms;
} BroadcastQueue;

// What the next save batch must hold.
typedef struct {
    HeroList heroes;
    LevelList new_levels;
    VEC(Sector *) sectors;
    VEC(InstanceKey) closed_instances;
    VEC(Party *) parties;
    VEC(OutgoingMail) outbox;   // for heroes that are not in memory
    int64_t batch_sequence;     // of the latest batch that was encoded
    int64_t committed_sequence; // of the latest batch that was committed
} DirtySet;

// The working state of a step, which is the processing of one command or timer.
typedef struct {
    TimerHeap timers; // one timer for each hero in play

    // Work that is deferred to turn_finish_step().
    HeroList stale_views, encounters_to_check;
    MonsterList dead_monsters; // owned

    const Creature *actor; // whose command or turn is running; null at the end of a round
    int effect_depth, effect_list_count; // of the chain of effects that is running

    // Scratch space, so that a step does not allocate.
    PathSearch *path_map, *resumable_path_map;
    const Hero
        *searching_hero; // the hero whose unfinished search is in resumable_path_map, or null
    PointList path;
    Encounter encounter;
    HeroList credited_heroes;
    CreatureIdList perceived_ids;
} StepContext;

struct Game {
    const World *world;
    TileNumbering tile_numbering;
    GameSettings settings;
    Time now_ms;
    GameEventObserver event_observer;
    Party *parties;                       // an owned uthash table; see party_registry.h
    VEC(LeaderboardEntry) leaderboard;    // best first
    VEC(ItemDefinition *) interned_items; // owned, sorted by id; see item_registry.h
    CreatureId last_creature_id;
    uint64_t fov_compute_count;

    LevelCache level_cache;
    HeroRegistry heroes;
    BroadcastQueue broadcasts;
    DirtySet dirty;
    StepContext step;
};
