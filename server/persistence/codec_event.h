// A GameEvent as a tagged record. For this module only.
#pragma once

#include "base/tagged_record.h"
#include "persistence/load_event.h"

// An event by value, without a listener or a decoder. Only the fields of its type are stored.
typedef struct {
    GameEventType type;
    int64_t hero_id;
    Time time_ms;
    Command command;
    Preferences preferences;
    int64_t batch_sequence;
    const char *name, *folded_name; // of a new hero
    const HeroClass *class;         // likewise
    LoadPayload load;               // without its outputs

    // After reading, these own what the pointers above refer to.
    Buffer text_storage, name_storage, folded_name_storage;
    Transaction row_storage;
} EventRecord;

// The result borrows from `event`, and need not be freed.
EventRecord codec_make_event_record(const GameEvent *event);
// Writes or reads `event`. Reading fills a zeroed one, which the caller frees even if `record` is
// corrupt. A null string reads as an empty one, which the rules treat alike.
void codec_serialize_event(TaggedRecord *record, Game *game, EventRecord *event);
void codec_free_event_record(EventRecord *event);
