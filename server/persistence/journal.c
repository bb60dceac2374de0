#include "persistence/journal.h"

#include <inttypes.h>

#include "game/state/game_state.h"
#include "persistence/codec_event.h"
#include "persistence/game_loader.h"

struct JournalRecorder {
    Game *game;
    TaggedRecord writer; // of the whole journal
    size_t max_bytes;
    bool has_omitted_events;
    Buffer event_bytes; // scratch space
};

static void append_event(void *context, const GameEvent *event) {
    JournalRecorder *recorder = context;
    if (recorder->writer.out->length >= recorder->max_bytes) {
        recorder->has_omitted_events = true;
        return;
    }
    EventRecord event_record = codec_make_event_record(event);
    TaggedRecord record = record_open_writer(&recorder->event_bytes);
    codec_serialize_event(&record, recorder->game, &event_record);
    record_finish(&record);
    record_serialize_buffer(&recorder->writer, JOURNAL_EVENT_TAG, &recorder->event_bytes);
}

JournalRecorder *journal_start_recording(Game *game, Buffer *journal, size_t max_bytes) {
    JournalRecorder *recorder = NEW(JournalRecorder);
    *recorder = (JournalRecorder){
        .game = game, .writer = record_open_writer(journal), .max_bytes = max_bytes};
    game_set_event_observer(game, (GameEventObserver){append_event, recorder});
    return recorder;
}

bool journal_stop_recording(JournalRecorder *recorder) {
    bool is_complete = !recorder->has_omitted_events;
    game_set_event_observer(recorder->game, (GameEventObserver){});
    record_finish(&recorder->writer);
    buffer_free(&recorder->event_bytes);
    free(recorder);
    return is_complete;
}

// Whether the game already has the hero whose id is the first value of `rows`.
static bool is_hero_in_memory(Game *game, const Transaction *rows) {
    return transaction_get_row_count(rows, 0) > 0 &&
           game_find_hero(game, transaction_get_result(rows, 0, 0, 0).integer);
}

// Checks the preconditions that game/api states. `hero` is the one that `event` names, or null.
static bool is_event_allowed(Game *game, const EventRecord *event, const Hero *hero) {
    switch (event->type) {
    case GAME_EVENT_COMMAND:
    case GAME_EVENT_DISCONNECT:
    case GAME_EVENT_DELIVER_UNREAD:
        return hero && hero->listener;
    case GAME_EVENT_LOGIN:
    case GAME_EVENT_SET_PREFERENCES:
    case GAME_EVENT_ACKNOWLEDGE_UNREAD:
        return hero != nullptr;
    case GAME_EVENT_EVICT_HERO:
        return hero && !hero->listener;
    case GAME_EVENT_DISCARD_HERO:
        return hero && !hero->creature.level;
    case GAME_EVENT_CREATE_HERO:
        return !hero;
    case GAME_EVENT_HERO_LOADED:
        return !is_hero_in_memory(game, event->load.transaction);
    default:
        return true;
    }
}

// The outputs are discarded: a load that fails here also failed when it was recorded.
static void replay_load_event(Game *game, GameEventType type, const LoadPayload *load) {
    SaveBatch batch = {};
    Buffer error = {};
    if (type == GAME_EVENT_LEVEL_LOADED)
        game_loader_decode_level(load->transaction, game, load->level_key, &batch, &error);
    else if (type == GAME_EVENT_HERO_LOADED)
        game_loader_decode_hero(load->transaction, game, &batch, &error);
    else
        game_loader_decode_leaderboard(load->transaction, load->statement_index, game);
    save_batch_free(&batch);
    buffer_free(&error);
}

static void apply_event(Game *game, const EventRecord *recorded, Hero *hero,
                        const JournalPlayers *players) {
    GameEvent event = {.type = recorded->type, .hero = hero, .time_ms = recorded->time_ms};
    switch (event.type) {
    case GAME_EVENT_COMMAND:
        event.command = &recorded->command;
        break;
    case GAME_EVENT_SET_PREFERENCES:
        event.preferences = &recorded->preferences;
        break;
    case GAME_EVENT_BATCH_COMMITTED:
        event.batch_sequence = recorded->batch_sequence;
        break;
    case GAME_EVENT_ACCOUNT_DELETED:
        event.account_id = recorded->hero_id;
        break;
    case GAME_EVENT_LOGIN:
        event.login.listener = players->listener;
        event.login.context = players->get_listener_context(players->context, recorded->hero_id);
        break;
    case GAME_EVENT_CREATE_HERO:
        event.new_hero = (typeof(event.new_hero)){recorded->hero_id, recorded->name,
                                                  recorded->folded_name, recorded->class};
        break;
    case GAME_EVENT_LEVEL_LOADED:
    case GAME_EVENT_HERO_LOADED:
    case GAME_EVENT_LEADERBOARD_LOADED:
        replay_load_event(game, event.type, &recorded->load);
        return;
    default:
        break;
    }
    game_handle_event(game, &event);
}

static bool replay_event(Game *game, ByteSpan bytes, int index, const JournalPlayers *players,
                         Buffer *error) {
    EventRecord event = {};
    TaggedRecord record = record_open_reader(bytes);
    codec_serialize_event(&record, game, &event);
    Hero *hero = game_find_hero(game, event.hero_id);
    bool is_applied = false;
    if (!record_finish(&record)) {
        buffer_format(error, "journal event %d is malformed", index);
    } else if (!is_event_allowed(game, &event, hero)) {
        buffer_format(
            error, "journal event %d (type %d, hero id %" PRId64 ") is invalid in the game's state",
            index, (int)event.type, event.hero_id);
    } else {
        apply_event(game, &event, hero, players);
        is_applied = true;
    }
    codec_free_event_record(&event);
    return is_applied;
}

bool journal_replay(Game *game, ByteSpan journal, const JournalPlayers *players, Buffer *error) {
    TaggedRecord reader = record_open_reader(journal);
    bool is_applied = true;
    int event_count = 0;
    while (is_applied) {
        ByteSpan bytes = record_serialize_bytes(&reader, JOURNAL_EVENT_TAG, (ByteSpan){});
        if (!bytes.length)
            break;
        is_applied = replay_event(game, bytes, event_count++, players, error);
    }
    bool is_well_formed = record_finish(&reader);
    if (is_applied && !is_well_formed)
        buffer_format(error, "the journal is truncated or malformed after %d events", event_count);
    return is_applied && is_well_formed;
}
