// Records the events of one game in memory, and replays them. Nothing here does I/O. Call it on the
// thread that has the game.
//
// A journal is a tagged record with one JOURNAL_EVENT_TAG byte string for each event, which is
// itself a tagged record. It holds no pointers: heroes and content are identified by id. It holds
// chat, private messages included.
#pragma once

#include "base/tagged_record.h"
#include "game/api/game.h"

static constexpr int JOURNAL_EVENT_TAG = 1;

typedef struct JournalRecorder JournalRecorder;

// Becomes the event observer of `game`, which must have just been loaded, and must outlive the
// recorder. Replaces the contents of `journal`, which is borrowed until journal_stop_recording().
// Once `journal` has reached `max_bytes`, no further event is recorded.
[[nodiscard]] JournalRecorder *journal_start_recording(Game *game, Buffer *journal,
                                                       size_t max_bytes);
// Terminates the journal and frees `recorder`. Returns false if events were omitted because of
// `max_bytes`; the journal is then a valid prefix.
bool journal_stop_recording(JournalRecorder *recorder);

// Replaces the recorded players: each login attaches `listener`.
typedef struct {
    const GameListener *listener;
    void *(*get_listener_context)(void *context, int64_t hero_id);
    void *context;
} JournalPlayers;

// Applies `journal`, which this release recorded, to `game`. That must have the world and settings
// of the recorded game, and have just been loaded from a copy of the database as it was when
// recording began. The database is not used. Stops at the first event that is malformed or that
// the game's state does not allow, appends the reason to `error`, and returns false.
[[nodiscard]] bool journal_replay(Game *game, ByteSpan journal, const JournalPlayers *players,
                                  Buffer *error);
