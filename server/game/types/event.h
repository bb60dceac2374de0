// An input to the rules. A game's state depends only on its state after loading and on the sequence
// of events since, so recording the events is enough to replay it.
#pragma once

#include "definitions/level_key.h"
#include "game/types/command.h"
#include "game/types/handles.h"
#include "game/types/listener.h"
#include "view/preferences.h"

// Each comment lists the fields of GameEvent that the type uses. The function of game/api or
// persistence that constructs the event documents its effect. Journals store the numeric values, so
// add new ones at the end.
typedef enum {
    GAME_EVENT_COMMAND,            // hero, time_ms, command
    GAME_EVENT_TIME,               // time_ms
    GAME_EVENT_LOGIN,              // hero, time_ms, login
    GAME_EVENT_DISCONNECT,         // hero, time_ms
    GAME_EVENT_SET_PREFERENCES,    // hero, preferences
    GAME_EVENT_DELIVER_UNREAD,     // hero
    GAME_EVENT_ACKNOWLEDGE_UNREAD, // hero, time_ms
    GAME_EVENT_CREATE_HERO,        // new_hero
    GAME_EVENT_DISCARD_HERO,       // hero
    GAME_EVENT_EVICT_HERO,         // hero, time_ms
    GAME_EVENT_BATCH_ENCODED,      // none
    GAME_EVENT_BATCH_COMMITTED,    // batch_sequence
    GAME_EVENT_POP_LEVEL_REQUEST,  // none
    GAME_EVENT_LEVEL_LOADED,       // load
    GAME_EVENT_HERO_LOADED,        // load
    GAME_EVENT_LEADERBOARD_LOADED, // load
    GAME_EVENT_CLEAR_LEADERBOARD,  // none
    GAME_EVENT_RANK_LOADED_HEROES, // none
    GAME_EVENT_ACCOUNT_DELETED,    // account_id
} GameEventType;

static constexpr int GAME_EVENT_TYPE_COUNT = GAME_EVENT_ACCOUNT_DELETED + 1;

typedef struct {
    Hero *hero;         // that was created or loaded
    LevelKey level_key; // of the level request that was popped
    bool has_failed;    // the stored rows are corrupt, or there is no level request
} GameEventResult;

// Applies stored rows to `game` through game/api/restore.h. It must not submit another event.
typedef GameEventResult GameRowDecoder(Game *game, const void *payload);

// Every pointer is borrowed for the call, except that the game keeps those of `login`.
typedef struct {
    GameEventType type;
    Hero *hero;
    Time time_ms;
    union {
        const Command *command;
        const Preferences *preferences;
        int64_t batch_sequence;
        int64_t account_id;
        struct {
            const GameListener *listener;
            void *context;
        } login;
        struct {
            int64_t id;
            const char *name, *folded_name;
            const HeroClass *class;
        } new_hero;
        // The storage format belongs to a higher layer, so the event carries its decoder.
        struct {
            GameRowDecoder *decode;
            const void *payload;
        } load;
    };
} GameEvent;

// `on_event` is called before each event takes effect, and must not change the game.
typedef struct {
    void (*on_event)(void *context, const GameEvent *event);
    void *context;
} GameEventObserver;
