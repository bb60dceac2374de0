// A snapshot of what one hero knows. It is the only game state that rendering reads, so nothing
// else can leak to a client. The game fills it, and its pointers are valid until the game next
// changes.
#pragma once

#include "definitions/message.h"
#include "definitions/monster.h"
#include "grid/fov.h"
#include "grid/pathfinding.h"
#include "view/explored_map.h"
#include "view/leaderboard_entry.h"
#include "view/preferences.h"

static constexpr int PARTY_MAX_MEMBERS = 6;
static constexpr int LEADERBOARD_MAX_ENTRIES = 10;

// In ascending order of detail. Heat vision reveals living creatures, but no cells.
typedef enum { VISIBILITY_NONE, VISIBILITY_HEAT, VISIBILITY_DIM, VISIBILITY_CLEAR } Visibility;

// One hero's field of view.
typedef struct {
    Bounds bounds;        // of `cells` and of the hero's position
    int radius;           // of the hero's light or night vision; lit cells are visible further away
    int clear_radius;     // in mist, cells beyond this are dim; 0 without mist
    bool is_night_vision; // tints the cells green
    Fov cells;
} Vision;

static inline Visibility view_get_visibility_in_vision(const Vision *vision, Point cell) {
    if (!fov_contains(&vision->cells, cell))
        return VISIBILITY_NONE;
    bool is_dim = vision->clear_radius &&
                  !point_is_in_range(vision->cells.origin, cell, vision->clear_radius);
    return is_dim ? VISIBILITY_DIM : VISIBILITY_CLEAR;
}

// Identifies a creature in a command. Ids are never reused, so a stale one matches nothing. They
// also count creatures that the hero has not seen, so they must not be displayed or used as a sort
// key.
typedef uint64_t CreatureId;

typedef enum { VISIBLE_SHAPE, VISIBLE_MONSTER, VISIBLE_NPC, VISIBLE_HERO } VisibleCreatureType;
typedef enum {
    ALERT_NONE,
    ALERT_ASLEEP,
    ALERT_UNAWARE,
    ALERT_FLEEING,
    ALERT_AWAY,
    ALERT_PAUSED,
    ALERT_DOWN,
    ALERT_WINDING_UP
} AlertState;

// How long a shared round waits for a member of the same party. The values are stored.
typedef enum { PACE_NORMAL, PACE_FAST, PACE_SLOW, PACE_COUNT } PartyPace;

// A creature that the hero perceives. Of a VISIBLE_SHAPE, seen through mist, only the position is
// known.
typedef struct {
    CreatureId id;
    VisibleCreatureType type;
    Point position;
    Visibility visibility;
    char glyph;
    Colour colour; // each party member has a different one
    DisplayName name;
    MessageId description;
    int health_percent;
    AlertState alert_state;
    ActiveStatusList statuses;           // borrowed
    const MonsterDefinition *definition; // of a VISIBLE_MONSTER
    const MonsterPhase *phase;           // likewise; may be null
    bool has_quest_dialogue; // an NPC who offers this hero a quest, or awaits a report on one
} VisibleCreature;

typedef struct {
    const char *name;
    Colour colour;
    int health, max_health;
    MessageId level_name;
    int depth;
    bool is_on_same_level; // `position` is valid only if this is set
    Point position;
    bool is_sharing_vision;
    AlertState presence; // ALERT_AWAY, ALERT_PAUSED, ALERT_DOWN or ALERT_NONE
} PartyMemberView;

typedef struct {
    const FieldDefinition *definition;
    Point position;
} VisibleField;

// A cell that a party member has marked.
typedef struct {
    const char *sender_name;
    Colour colour;
    Point position;
} PingView;

// Visible gold that a hero dropped by dying.
typedef struct {
    const char *owner_name;
    Point position;
} OwnedGoldView;

typedef struct {
    const Skill *skill;
    bool is_known, is_learnable;
} SkillState;

typedef struct {
    MessageId title, task;               // `task` is MESSAGE_ID_NONE once the quest is complete
    int completed_count, required_count; // displayed only if more than one is required
} JournalEntry;

typedef struct {
    Message text;
    const ItemDefinition *item; // the item to buy or sell, or null
} DialogueChoice;

// A conversation with an NPC, including shopping. `speaker` is MESSAGE_ID_NONE if there is none.
typedef struct {
    MessageId speaker;
    Message speech;
    VEC(DialogueChoice) choices; // the last one goes back, or ends the conversation
} DialogueView;

// The tutorial hint that is most relevant now. The numeric values are stored in the database.
typedef enum {
    HINT_NONE,
    HINT_MOVE,
    HINT_TALK,        // walk into an NPC to talk
    HINT_FIND_STAIRS, // find the stairs down
    HINT_USE_STAIRS,  // the hero stands on stairs
    HINT_FIGHT,
    HINT_SHOOT,
    HINT_SKILL, // use a skill
    HINT_HEAL,  // health is low, and the hero has a potion
    HINT_REST,
    HINT_LEARN, // a skill can be learnt
    HINT_EQUIP, // the inventory holds an item to equip
    HINT_EXPLORE,
    HINT_LIGHT, // turn the light off for stealth
    HINT_CHAT,
    HINT_COUNT,
} TutorialHint;

typedef struct {
    const Definitions *definitions;

    MessageId level_name;
    int depth;
    const ExploredMap *explored_map;          // up to date for every visible cell
    const Vision *visions[PARTY_MAX_MEMBERS]; // the hero's own, then party members' shared ones
    int vision_count;
    ExploredMap *spectator_map;       // owned; replaces the hero's map in some spectator views
    VEC(VisibleCreature) creatures;   // nearest first, and then other heroes by name
    VEC(VisibleField) fields;         // those that have a glyph
    VEC(VisibleField) nearest_fields; // one of each type, in the order of the definitions
    PointList threatened_cells;       // the visible cells that a wind-up will hit

    const char *name;
    const HeroClass *class;
    Point position;
    Colour colour;
    int rank;
    int experience, rank_start_experience, next_rank_experience;
    int health, mana, gold;
    const int *stats;                      // by Stat
    ActiveStatusList statuses;             // borrowed
    const ItemDefinition *const *equipped; // by EquipmentSlot
    const ItemStack *inventory;
    int inventory_count;
    SkillState skills[CLASS_MAX_SKILLS];
    int skill_count, skill_points;
    bool is_light_off, is_sharing_vision;
    AlertState presence;  // as in PartyMemberView
    int down_rounds_left; // until the hero dies, unless it is revived
    bool has_auto_action; // exploring, travelling, running or resting

    VEC(const char *) awaited_names; // the other heroes for whom a shared round waits
    bool is_awaited;                 // the round waits for this hero
    int round_ms_left;               // of either wait; otherwise 0
    bool has_queued_action;
    const char *leader_name; // of the hero that this one follows, or null
    PartyMemberView party[PARTY_MAX_MEMBERS - 1];
    int party_count;
    PartyPace pace;
    int pace_ms; // 0 if the hero is in no party
    VEC(const char *) offline_member_names;
    PingView pings[PARTY_MAX_MEMBERS]; // the first is the newest
    int ping_count;
    VEC(OwnedGoldView) owned_gold;
    VEC(JournalEntry) journal;
    DialogueView dialogue;
    TutorialHint hint;
    int lifetime_ms; // until time alone changes what the view shows; 0 if it never will
} View;

// A zero-initialized View is empty, and a View may be refilled without being freed.
void view_free(View *view);
// The best visibility of `cell` in any of the view's fields of view.
Visibility view_get_visibility(const View *view, Point cell);
// Returns null if the hero perceives no creature at `cell`.
const VisibleCreature *view_find_creature_at(const View *view, Point cell);
