// The functions of game_loader.h that query and decode levels. The column `depth` holds a level's
// key.
#include "persistence/game_loader.h"
#include "persistence/load_event.h"
#include "persistence/result_row.h"

// Bounds the allocation that a corrupt row can cause. Opening an instance takes at least one hero.
static constexpr int MAX_INSTANCE_NUMBER = 1'000'000;

static bool report_corrupt_level(LevelKey key, Buffer *error) {
    buffer_format(error, "corrupt row in levels or sectors for depth %d", key);
    return false;
}

// The indexes of the statements that query a level, and of the columns of the last statement.
enum { STATEMENT_TEMPLATE, STATEMENT_LAYOUTS, STATEMENT_SECTORS };
enum {
    COLUMN_LAYOUT_HASH,
    COLUMN_SECTOR_INDEX,
    COLUMN_HOLDS_DROPS,
    COLUMN_RECORD,
    COLUMN_INSTANCE_NUMBER
};

void game_loader_queue_level_queries(Transaction *transaction, LevelKey key) {
    SqlValue key_value = sql_make_integer(key);
    TRANSACTION_ADD(transaction,
                    "SELECT plan, layout FROM levels WHERE depth = ? AND plan NOT NULL", key_value);
    TRANSACTION_ADD(transaction, "SELECT layout FROM levels WHERE depth = ?", key_value);
    TRANSACTION_ADD(
        transaction,
        "SELECT layout, number, holds_drops, record, instance FROM sectors WHERE depth = ?",
        key_value);
}

static bool has_level_layout(ResultRow row, const Level *level) {
    return (uint64_t)result_row_get_value(row, COLUMN_LAYOUT_HASH).integer == level->layout_hash;
}

static bool read_sectors(ResultRow row, Game *game, Level *level) {
    bool is_valid = true;
    restore_begin_level(game, level);
    while (is_valid && result_row_advance(&row)) {
        if (!has_level_layout(row, level))
            continue;
        int64_t sector_index = result_row_get_value(row, COLUMN_SECTOR_INDEX).integer;
        int64_t instance_number = result_row_get_value(row, COLUMN_INSTANCE_NUMBER).integer;
        TaggedRecord record = result_row_open_record(row, COLUMN_RECORD);
        if (record_check(&record, sector_index >= 0 && sector_index < level->sector_count &&
                                      instance_number >= 0 &&
                                      instance_number <= MAX_INSTANCE_NUMBER))
            codec_serialize_sector(
                &record, game,
                &restore_instance(game, level, (int)instance_number)->sectors[sector_index],
                result_row_get_value(row, COLUMN_HOLDS_DROPS).integer);
        is_valid = record_finish(&record);
    }
    restore_end_level(game, level);
    return is_valid;
}

// The other layouts of this level keep their rows, in case the operator reverts a world edit. Only
// the items that heroes dropped are migrated, and the same commit marks them as removed there.
static bool migrate_dropped_items(ResultRow row, Game *game, Level *level, SaveBatch *open_batch) {
    GroundItemList drops = {};
    bool is_valid = true;
    while (is_valid && result_row_advance(&row)) {
        if (has_level_layout(row, level) || !result_row_get_value(row, COLUMN_HOLDS_DROPS).integer)
            continue;
        TaggedRecord record = result_row_open_record(row, COLUMN_RECORD);
        codec_read_dropped_items(&record, game, &drops);
        is_valid = record_finish(&record);
    }
    if (is_valid && drops.count)
        TRANSACTION_ADD(&open_batch->transaction,
                        "UPDATE sectors SET holds_drops = 0 WHERE depth = ? AND layout <> ?",
                        sql_make_integer(level->level_template->key),
                        sql_make_integer((int64_t)level->layout_hash));
    restore_migrate_dropped_items(game, level, &drops);
    return is_valid;
}

static bool read_level(const Transaction *transaction, Game *game, Level *level,
                       SaveBatch *open_batch) {
    for (ResultRow row = result_row_begin(transaction, STATEMENT_LAYOUTS);
         result_row_advance(&row);)
        if (has_level_layout(row, level) &&
            !read_sectors(result_row_begin(transaction, STATEMENT_SECTORS), game, level))
            return false;
    return migrate_dropped_items(result_row_begin(transaction, STATEMENT_SECTORS), game, level,
                                 open_batch);
}

// Returns null if the stored level template is corrupt.
static Level *read_generated_level(ResultRow row, Game *game, LevelKey key) {
    if (!result_row_advance(&row))
        return restore_generate_level(game, key);
    LevelTemplate level_template = {.key = key, .depth = level_key_get_depth(key)};
    TaggedRecord record = result_row_open_record(row, 0);
    codec_serialize_level_template(&record, game, &level_template);
    if (record_finish(&record))
        return restore_generated_level(game, level_template,
                                       (uint64_t)result_row_get_value(row, 1).integer);
    level_template_free(&level_template);
    return nullptr;
}

static GameEventResult decode_level_rows(Game *game, const void *payload) {
    const LoadPayload *load = payload;
    if (!game_is_level_unloaded(game, load->level_key))
        return (GameEventResult){};
    Level *level = read_generated_level(result_row_begin(load->transaction, STATEMENT_TEMPLATE),
                                        game, load->level_key);
    if (level && read_level(load->transaction, game, level, load->open_batch)) {
        restore_on_level_loaded(game, load->level_key);
        return (GameEventResult){};
    }
    if (level)
        restore_discard_level(game, level);
    report_corrupt_level(load->level_key, load->error);
    return (GameEventResult){.has_failed = true};
}

bool game_loader_decode_level(const Transaction *transaction, Game *game, LevelKey key,
                              SaveBatch *open_batch, Buffer *error) {
    LoadPayload payload = {
        .transaction = transaction, .level_key = key, .open_batch = open_batch, .error = error};
    return !load_event_submit(game, GAME_EVENT_LEVEL_LOADED, decode_level_rows, &payload)
                .has_failed;
}

bool game_loader_load_authored_levels(Database *db, Game *game, SaveBatch *open_batch,
                                      Buffer *error) {
    Transaction transaction = {};
    bool is_success = true;
    for (int i = 0; is_success && i < game->level_cache.levels.count; i++) {
        Level *level = game->level_cache.levels.items[i];
        transaction_clear(&transaction);
        game_loader_queue_level_queries(&transaction, level->level_template->key);
        is_success = db_run_or_get_error(db, &transaction, error) &&
                     (read_level(&transaction, game, level, open_batch) ||
                      report_corrupt_level(level->level_template->key, error));
    }
    transaction_free(&transaction);
    return is_success;
}
