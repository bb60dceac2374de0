#include "persistence/game_loader.h"

#include <stdio.h>

#include "persistence/content_ids.h"
#include "persistence/load_event.h"
#include "persistence/mail_store.h"
#include "persistence/party_store.h"
#include "persistence/result_row.h"

// The stored class id is never overwritten, so the hero regains its class if the world does.
static const HeroClass *find_class_or_default(const World *world, const char *id) {
    const HeroClass *class = world_find_class(world, id);
    return class ? class : &world->definitions.classes.items[0];
}

bool game_loader_load_seed(Database *db, uint64_t *seed, bool should_override, Buffer *error) {
    Transaction transaction = {};
    transaction_add_statement(&transaction, "SELECT seed FROM world", nullptr, 0);
    bool is_success = db_run_or_get_error(db, &transaction, error);
    ResultRow row = result_row_begin(&transaction, 0);
    if (is_success && result_row_advance(&row) &&
        (!should_override || *seed == (uint64_t)result_row_get_value(row, 0).integer)) {
        *seed = (uint64_t)result_row_get_value(row, 0).integer;
    } else if (is_success) {
        transaction_clear(&transaction);
        TRANSACTION_ADD(&transaction, "REPLACE INTO world (id, seed) VALUES (1, ?)",
                        sql_make_integer((int64_t)*seed));
        is_success = db_run_or_get_error(db, &transaction, error);
    }
    transaction_free(&transaction);
    return is_success;
}

static void read_leaderboard_entry(ResultRow row, Game *game) {
    LeaderboardEntry entry = {
        .id = result_row_get_value(row, 0).integer,
        .class = find_class_or_default(game->world, result_row_get_value(row, 2).bytes),
        .rank = result_row_get_amount(row, 3),
        .experience = result_row_get_amount(row, 4),
        .max_depth = result_row_get_amount(row, 5)};
    snprintf(entry.name, sizeof entry.name, "%s", result_row_get_value(row, 1).bytes);
    restore_leaderboard_entry(game, entry);
}

int game_loader_queue_leaderboard_query(Transaction *transaction) {
    return TRANSACTION_ADD(transaction,
                           "SELECT id, name, class, rank, experience, deepest "
                           "FROM heroes JOIN accounts USING (id) WHERE record NOT NULL "
                           "ORDER BY experience DESC, id LIMIT ?",
                           sql_make_integer(LEADERBOARD_MAX_ENTRIES));
}

static GameEventResult decode_leaderboard_rows(Game *game, const void *payload) {
    const LoadPayload *load = payload;
    for (ResultRow row = result_row_begin(load->transaction, load->statement_index);
         result_row_advance(&row);)
        read_leaderboard_entry(row, game);
    return (GameEventResult){};
}

void game_loader_decode_leaderboard(const Transaction *transaction, int statement, Game *game) {
    load_event_submit(game, GAME_EVENT_LEADERBOARD_LOADED, decode_leaderboard_rows,
                      &(LoadPayload){.transaction = transaction, .statement_index = statement});
}

bool game_loader_load_world(Database *db, Game *game, SaveBatch *open_batch, Buffer *error) {
    Transaction transaction = {};
    int keys_statement =
        transaction_add_statement(&transaction, "SELECT DISTINCT depth FROM levels", nullptr, 0);
    int leaderboard_statement = game_loader_queue_leaderboard_query(&transaction);
    int parties_statement = party_store_queue_load_all(&transaction);
    bool is_success = content_ids_load(db, game, &open_batch->transaction, error) &&
                      db_run_or_get_error(db, &transaction, error);
    for (ResultRow row = result_row_begin(&transaction, keys_statement);
         is_success && result_row_advance(&row);)
        restore_unloaded_level(game, result_row_get_amount(row, 0));
    is_success = is_success && game_loader_load_authored_levels(db, game, open_batch, error);
    if (is_success) {
        party_store_decode_all(&transaction, parties_statement, game);
        game_loader_decode_leaderboard(&transaction, leaderboard_statement, game);
    }
    transaction_free(&transaction);
    return is_success;
}

// The indexes of the statements that query a hero.
enum {
    STATEMENT_HERO,
    STATEMENT_ORPHANED_QUESTS,
    STATEMENT_EXPLORED_MAPS,
    STATEMENT_STAGE_ORDINALS,
    STATEMENT_MAIL
};

void game_loader_queue_hero_queries(Transaction *transaction, int64_t hero_id) {
    SqlValue hero_id_value = sql_make_integer(hero_id);
    TRANSACTION_ADD(
        transaction,
        "SELECT id, name, key, class, record FROM heroes JOIN accounts USING (id) WHERE id = ?",
        hero_id_value);
    TRANSACTION_ADD(transaction,
                    "SELECT quest, stage, count, record FROM shelved_quests WHERE hero = ?",
                    hero_id_value);
    TRANSACTION_ADD(transaction, "SELECT layout, sector, record FROM memories WHERE hero = ?",
                    hero_id_value);
    transaction_add_statement(
        transaction, "SELECT quest, stage FROM stage_ordinals ORDER BY quest, ordinal", nullptr, 0);
    mail_store_queue_load(transaction, hero_id);
}

static bool read_orphaned_quests(ResultRow row, const World *world, Hero *hero,
                                 const QuestReader *reader) {
    bool is_valid = true;
    while (is_valid && result_row_advance(&row)) {
        const Quest *quest = world_find_quest(world, result_row_get_value(row, 0).bytes);
        int ordinal = result_row_get_amount(row, 1);
        if (quest && ordinal) {
            codec_convert_quest_progress(world, hero, quest, ordinal, result_row_get_amount(row, 2),
                                         reader);
        } else if (result_row_get_value(row, 3).type == SQL_BLOB) {
            TaggedRecord record = result_row_open_record(row, 3);
            codec_read_quest_progress(&record, world, hero, reader);
            is_valid = record_finish(&record);
        }
    }
    return is_valid;
}

static void queue_orphaned_quest(Transaction *transaction, const Hero *hero,
                                 const OrphanedQuest *orphaned_quest) {
    SqlValue record = {.type = SQL_BLOB,
                       .bytes = (const char *)orphaned_quest->record.bytes,
                       .length = orphaned_quest->record.length};
    TRANSACTION_ADD(
        transaction,
        "REPLACE INTO shelved_quests (hero, quest, stage, count, record) VALUES (?,?,0,0,?)",
        sql_make_integer(hero->id), sql_make_text(orphaned_quest->quest_id), record);
}

static bool read_hero(ResultRow row, Game *game, Hero *hero, SaveBatch *open_batch) {
    QuestReader reader = {};
    for (ResultRow ordinal_row = result_row_begin(row.transaction, STATEMENT_STAGE_ORDINALS);
         result_row_advance(&ordinal_row);)
        VEC_PUSH(reader.ordinals, (StageOrdinal){result_row_get_value(ordinal_row, 0).bytes,
                                                 result_row_get_value(ordinal_row, 1).bytes});
    TaggedRecord record = result_row_open_record(row, 4);
    record_check(&record,
                 read_orphaned_quests(result_row_begin(row.transaction, STATEMENT_ORPHANED_QUESTS),
                                      game->world, hero, &reader));
    codec_serialize_hero(&record, game, hero, &reader);
    bool is_valid = record_finish(&record);
    if (is_valid)
        VEC_EACH (orphaned_quest, reader.orphaned_quests)
            queue_orphaned_quest(&open_batch->transaction, hero, orphaned_quest);
    codec_free_quest_reader(&reader);
    return is_valid;
}

static bool read_explored_maps(ResultRow row, Game *game, Hero *hero) {
    bool is_valid = true;
    while (is_valid && result_row_advance(&row)) {
        ExploredMap *explored_map =
            restore_explored_map(hero, (uint64_t)result_row_get_value(row, 0).integer);
        int64_t sector_index = result_row_get_value(row, 1).integer;
        int max_sectors_per_axis = sector_count_along_axis(LEVEL_MAX_SIDE);
        TaggedRecord record = result_row_open_record(row, 2);
        if (record_check(&record, sector_index >= 0 &&
                                      sector_index < max_sectors_per_axis * max_sectors_per_axis))
            codec_serialize_explored_sector(&record, game, explored_map, (int)sector_index);
        is_valid = record_finish(&record);
    }
    return is_valid;
}

static GameEventResult decode_hero_rows(Game *game, const void *payload) {
    const LoadPayload *load = payload;
    ResultRow row = result_row_begin(load->transaction, STATEMENT_HERO);
    if (!result_row_advance(&row) || result_row_get_value(row, 1).length >= ACCOUNT_NAME_SIZE ||
        result_row_get_value(row, 2).length >= ACCOUNT_NAME_SIZE) {
        buffer_append_text(load->error, "missing or invalid row in heroes or accounts");
        return (GameEventResult){.has_failed = true};
    }
    Hero *hero =
        restore_begin_hero(game, result_row_get_value(row, 0).integer,
                           result_row_get_value(row, 1).bytes, result_row_get_value(row, 2).bytes,
                           find_class_or_default(game->world, result_row_get_value(row, 3).bytes));
    bool has_record = result_row_get_value(row, 4).type != SQL_NULL;

    if (has_record &&
        (!read_hero(row, game, hero, load->open_batch) ||
         !read_explored_maps(result_row_begin(load->transaction, STATEMENT_EXPLORED_MAPS), game,
                             hero))) {
        restore_discard_hero(game, hero);
        buffer_append_text(load->error, "corrupt row in heroes, shelved_quests or memories");
        return (GameEventResult){.has_failed = true};
    }
    mail_store_decode(load->transaction, STATEMENT_MAIL, game, hero);
    restore_end_hero(hero);
    return (GameEventResult){.hero = hero};
}

Hero *game_loader_decode_hero(const Transaction *transaction, Game *game, SaveBatch *open_batch,
                              Buffer *error) {
    LoadPayload payload = {.transaction = transaction, .open_batch = open_batch, .error = error};
    return load_event_submit(game, GAME_EVENT_HERO_LOADED, decode_hero_rows, &payload).hero;
}
