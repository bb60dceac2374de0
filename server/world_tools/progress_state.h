// What one hero can ever achieve in a world: the cells that it reaches, the items that it obtains,
// the flags that it sets. progress_solver.h computes it as a fixpoint in which nothing is ever lost
// and every chance succeeds, so it is an upper bound: what it lacks is certainly impossible.
#pragma once

#include "definitions/world.h"
#include "grid/bitgrid.h"
#include "world_tools/fact_table.h"

static constexpr Point NO_CELL = {-1, -1};
static constexpr int UNLIMITED_COUNT = 100'000'000;

// Each comment names the subject of the FactKey.
typedef enum {
    FACT_ITEM_POSSIBLE, // item: it is obtainable, if only with some seeds
    FACT_ITEM_COUNT,    // item: how many are obtainable with every seed
    FACT_ITEM_SPENT,    // item: how many locks have consumed one
    FACT_ITEM_SOURCE,   // any source of items, with grid and cell: it has been counted
    FACT_FLAG,          // flag, with a level's scope or null for any level: its largest value
    FACT_FIRE,          // a level's scope: a field burns there
    FACT_MET,           // monster or NPC
    FACT_QUEST_OFFERED, // quest: a level or an effect starts it
    FACT_QUEST_STAGE,   // quest: 1 plus the number of completed stages, once it has begun
    FACT_TRIGGER,       // trigger: an Outcome, which succeeds if its conditions hold
    FACT_MARKER_EFFECT, // effect: an Outcome, which succeeds if its level has its marker
    FACT_TILE_EFFECT,   // effect, with grid: it has been applied to every cell
    FACT_SITE,          // a site's definition, with grid and cell; its SiteType is added to this
} FactType;

typedef enum { OUTCOME_NONE, OUTCOME_FAILED, OUTCOME_SUCCEEDED } Outcome;

// An authored level, a vault, or the rest of all generated levels, whose template is empty.
typedef struct {
    const LevelTemplate *template;
    const Vault *vault; // null unless `template` is its grid
    const void *scope;  // of level flags and markers; the grids of generated levels share one
    bool is_certain;    // it exists with every seed
    bool is_entered;
    BitGrid passable_cells, reached_cells;
    BitGrid clear_cells, exposed_cells; // the same for missiles
} ProgressGrid;

// An authored level, or consecutive generated levels, all of whose stairs are connected.
typedef struct {
    IntRange keys;
    ProgressGrid *grid; // null if generated
    bool is_reached;
    bool is_sealed;   // further arrivals are ignored
    bool is_cut_off;  // no stairs lead here
    bool is_dead_end; // the next level is unreachable because this one has no stairs down
} ProgressLevel;

// Each comment names the type of Site.definition.
typedef enum {
    SITE_TILE,            // TileDefinition
    SITE_STAIRS,          // TileDefinition
    SITE_ITEM,            // SpawnDefinition
    SITE_NPC,             // Npc
    SITE_MONSTER,         // MonsterDefinition
    SITE_SUMMONED,        // MonsterDefinition, which has no drops
    SITE_TRIGGER,         // Trigger, which waits for a hero to enter or bump the cell
    SITE_FIRED_TRIGGER,   // Trigger
    SITE_SCRIPTS,         // any definition, all of whose effects may run anywhere on the grid
    SITE_QUEST,           // Quest
    SITE_GENERATED_LEVEL, // ProgressLevel
} SiteType;

// Where effects run.
typedef struct {
    ProgressGrid *grid; // null for every entered grid
    Point cell;         // may be NO_CELL
    bool is_mobile;     // the effects may run on any cell of the grid
    bool is_repeatable; // any number of times
} Origin;

// Something that may yield facts. The solver evaluates every site in every pass.
typedef struct {
    SiteType type;
    const void *definition;
    Origin origin;
    bool is_active;                     // its one-time results are known; a lock is open
    const struct IndexedRecord *record; // of SITE_SCRIPTS, once it is active
} Site;

typedef struct {
    const World *world;
    // If this is set, locks consume their keys, and the lock on `held_cell` of it never opens.
    // Otherwise one key opens them all, which is true of a hero that waits for it to respawn.
    const LevelTemplate *held_template;
    Point held_cell;

    VEC(ProgressGrid) grids;   // the world's levels, then its vaults, then the generated grid
    VEC(ProgressLevel) levels; // in order of key
    VEC(Site *) sites;         // owned
    FactTable facts;
} Progress;

static inline int progress_get_fact(const Progress *progress, FactType type, const void *subject) {
    return fact_table_get(&progress->facts, (FactKey){type, .subject = subject});
}

static inline bool progress_raise_fact(Progress *progress, FactType type, const void *subject,
                                       int value) {
    return fact_table_raise(&progress->facts, (FactKey){type, .subject = subject}, value);
}

// Facts are about base items, whatever the state of `item`, which may be null.
int progress_get_item_fact(const Progress *progress, FactType type, const ItemDefinition *item);
// Does nothing if the site exists.
void progress_add_site(Progress *progress, SiteType type, const void *definition, Origin origin);
// `source` is any pointer that, with `origin`, identifies these items, which count only once.
void progress_gain_items(Progress *progress, const void *source, Origin origin,
                         const ItemDefinition *item, int count);
