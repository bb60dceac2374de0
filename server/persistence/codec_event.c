#include "persistence/codec_event.h"

#include <limits.h>

#include "persistence/codec_common.h"

EventRecord codec_make_event_record(const GameEvent *event) {
    EventRecord result = {.type = event->type,
                          .hero_id = event->hero ? event->hero->id : 0,
                          .time_ms = event->time_ms};
    switch (event->type) {
    case GAME_EVENT_COMMAND:
        result.command = *event->command;
        break;
    case GAME_EVENT_SET_PREFERENCES:
        result.preferences = *event->preferences;
        break;
    case GAME_EVENT_BATCH_COMMITTED:
        result.batch_sequence = event->batch_sequence;
        break;
    case GAME_EVENT_ACCOUNT_DELETED:
        result.hero_id = event->account_id;
        break;
    case GAME_EVENT_CREATE_HERO:
        result.hero_id = event->new_hero.id;
        result.name = event->new_hero.name;
        result.folded_name = event->new_hero.folded_name;
        result.class = event->new_hero.class;
        break;
    case GAME_EVENT_LEVEL_LOADED:
    case GAME_EVENT_HERO_LOADED:
    case GAME_EVENT_LEADERBOARD_LOADED:
        result.load = *(const LoadPayload *)event->load.payload;
        break;
    default:
        break;
    }
    return result;
}

// Reading copies the string to `storage`.
static void serialize_event_text(TaggedRecord *record, int tag, const char **text,
                                 Buffer *storage) {
    const char *value = record_serialize_text(record, tag, *text);
    if (record_is_reading(record)) {
        buffer_append_text(storage, value);
        *text = buffer_get_text(storage);
    }
}

static void serialize_command(TaggedRecord *record, Game *game, EventRecord *event) {
    Command *command = &event->command;
    RECORD_SERIALIZE_ENUM(record, 1, &command->type, COMMAND_QUIT);
    RECORD_SERIALIZE_ENUM(record, 2, &command->direction, DIRECTION_COUNT - 1);
    // These are not clamped, so that a command that was rejected is rejected again.
    record_serialize_int(record, 3, &command->index, INT_MIN, INT_MAX);
    record_serialize_int(record, 4, &command->count, INT_MIN, INT_MAX);
    record_serialize_int(record, 5, &command->cell.x, INT_MIN, INT_MAX);
    record_serialize_int(record, 6, &command->cell.y, INT_MIN, INT_MAX);
    record_serialize_bool(record, 7, &command->is_aimed_at_cell);
    record_serialize_u64(record, 8, &command->target);
    if (record_enter(record, 9, command->item != nullptr)) {
        codec_serialize_item(record, 1, game, &command->item);
        record_leave(record);
    }
    serialize_event_text(record, 10, &command->folded_name, &event->folded_name_storage);
    serialize_event_text(record, 11, &command->text, &event->text_storage);
    record_serialize_bool(record, 12, &command->is_text_entry);
    record_serialize_i64(record, 13, &command->account_id);
    serialize_event_text(record, 14, &command->account_name, &event->name_storage);
}

static void serialize_new_hero(TaggedRecord *record, const World *world, EventRecord *event) {
    serialize_event_text(record, 1, &event->name, &event->name_storage);
    serialize_event_text(record, 2, &event->folded_name, &event->folded_name_storage);
    const char *class_id =
        record_serialize_text(record, 3, event->class ? event->class->id : nullptr);
    if (record_is_reading(record)) {
        event->class = world_find_class(world, class_id);
        record_check(record, event->class && strlen(event->name) < ACCOUNT_NAME_SIZE &&
                                 strlen(event->folded_name) < ACCOUNT_NAME_SIZE);
    }
}

static void serialize_sql_value(TaggedRecord *record, SqlValue *value) {
    RECORD_SERIALIZE_ENUM(record, 1, &value->type, SQL_BLOB);
    record_serialize_i64(record, 2, &value->integer);
    ByteSpan span =
        record_serialize_bytes(record, 3, (ByteSpan){(const uint8_t *)value->bytes, value->length});
    value->bytes = span.length ? (const char *)span.bytes : "";
    value->length = span.length;
}

// Each statement is its column count, followed by its result values in row-major order. Its SQL and
// arguments are not stored.
static void write_result_rows(TaggedRecord *record, int tag, const Transaction *transaction) {
    for (int index = 0; record_enter(record, tag, index < transaction->statements.count); index++) {
        SqlStatement statement = transaction->statements.items[index];
        record_serialize_int(record, 1, &statement.column_count, 0, INT_MAX);
        for (int i = 0; i < statement.row_count * statement.column_count; i++) {
            SqlValue value = transaction_get_result(transaction, index, i / statement.column_count,
                                                    i % statement.column_count);
            RECORD_SERIALIZE_NESTED(record, 2, serialize_sql_value, &value);
        }
        record_leave(record);
    }
}

static void read_result_rows(TaggedRecord *record, int tag, Transaction *transaction) {
    while (record_enter(record, tag, false)) {
        SqlStatement statement = {.first_result = transaction->results.values.count};
        record_serialize_int(record, 1, &statement.column_count, 0, INT_MAX);
        int value_count = 0;
        for (; record_enter(record, 2, false); value_count++) {
            SqlValue value = {};
            serialize_sql_value(record, &value);
            transaction_add_result(transaction, value);
            record_leave(record);
        }
        statement.row_count = statement.column_count ? value_count / statement.column_count : 0;
        record_check(record, statement.row_count * statement.column_count == value_count);
        VEC_PUSH(transaction->statements, statement);
        record_leave(record);
    }
}

static void serialize_load_payload(TaggedRecord *record, EventRecord *event) {
    record_serialize_int(record, 1, &event->load.statement_index, 0, INT_MAX);
    record_serialize_int(record, 2, &event->load.level_key, 0, LEVEL_MAX_KEY);
    if (record_is_reading(record)) {
        read_result_rows(record, 3, &event->row_storage);
        record_check(record, event->load.statement_index < event->row_storage.statements.count);
        event->load.transaction = &event->row_storage;
    } else {
        write_result_rows(record, 3, event->load.transaction);
    }
}

void codec_serialize_event(TaggedRecord *record, Game *game, EventRecord *event) {
    int type = (int)event->type;
    record_serialize_int(record, 1, &type, -1, GAME_EVENT_TYPE_COUNT);
    record_serialize_i64(record, 2, &event->hero_id);
    record_serialize_i64(record, 3, &event->time_ms);
    if (!record_check(record, type >= 0 && type < GAME_EVENT_TYPE_COUNT) ||
        !record_check(record, record_enter(record, 4, true)))
        return;
    event->type = (GameEventType)type;
    switch (event->type) {
    case GAME_EVENT_COMMAND:
        serialize_command(record, game, event);
        break;
    case GAME_EVENT_SET_PREFERENCES:
        codec_serialize_preferences(record, &event->preferences);
        break;
    case GAME_EVENT_BATCH_COMMITTED:
        record_serialize_i64(record, 1, &event->batch_sequence);
        break;
    case GAME_EVENT_CREATE_HERO:
        serialize_new_hero(record, game->world, event);
        break;
    case GAME_EVENT_LEVEL_LOADED:
    case GAME_EVENT_HERO_LOADED:
    case GAME_EVENT_LEADERBOARD_LOADED:
        serialize_load_payload(record, event);
        break;
    default:
        break;
    }
    record_leave(record);
}

void codec_free_event_record(EventRecord *event) {
    buffer_free(&event->text_storage);
    buffer_free(&event->name_storage);
    buffer_free(&event->folded_name_storage);
    transaction_free(&event->row_storage);
}
