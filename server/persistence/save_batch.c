#include "persistence/save_batch.h"

#include "persistence/codec_common.h"
#include "persistence/mail_store.h"
#include "persistence/party_store.h"

typedef struct {
    Game *game;
    Transaction *transaction;
    Buffer record_buffer;
} BatchEncoder;

static SqlValue make_layout_value(uint64_t layout_hash) {
    return sql_make_integer((int64_t)layout_hash);
}

static SqlValue finish_record(TaggedRecord *record) {
    record_finish(record);
    return sql_make_blob(record->out);
}

static void encode_explored_map(BatchEncoder *encoder, const Hero *hero,
                                ExploredMap *explored_map) {
    VEC_EACH (sector_index, explored_map->dirty_sector_indexes) {
        TaggedRecord record = record_open_writer(&encoder->record_buffer);
        codec_serialize_explored_sector(&record, encoder->game, explored_map, *sector_index);
        TRANSACTION_ADD(
            encoder->transaction,
            "INSERT OR FAIL INTO memories (hero, layout, sector, record) VALUES (?,?,?,?) "
            "ON CONFLICT DO UPDATE SET record = excluded.record",
            sql_make_integer(hero->id), make_layout_value(explored_map->layout_hash),
            sql_make_integer(*sector_index), finish_record(&record));
    }
}

static void encode_hero(BatchEncoder *encoder, Hero *hero) {
    TaggedRecord record = record_open_writer(&encoder->record_buffer);
    codec_serialize_hero(&record, encoder->game, hero, nullptr);
    TRANSACTION_ADD(
        encoder->transaction,
        "UPDATE heroes SET rank = ?, experience = ?, deepest = ?, record = ? WHERE id = ?",
        sql_make_integer(hero->rank), sql_make_integer(hero->record.experience),
        sql_make_integer(hero->record.max_depth), finish_record(&record),
        sql_make_integer(hero->id));
    mail_store_queue_delete_loaded(encoder->transaction, hero);
    VEC_EACH (explored_map, hero->record.explored_maps)
        encode_explored_map(encoder, hero, *explored_map);
}

static bool has_hero_drops(const Sector *sector) {
    VEC_EACH (ground_item, sector->ground_items)
        if (ground_item->is_hero_drop)
            return true;
    VEC_EACH (monster, sector->monsters)
        if ((*monster)->loot.count)
            return true;
    return false;
}

static void encode_sector(BatchEncoder *encoder, Sector *sector) {
    const Level *level = sector->level;
    TaggedRecord record = record_open_writer(&encoder->record_buffer);
    codec_serialize_sector(&record, encoder->game, sector, true);
    bool is_empty = encoder->record_buffer.length == 0;
    SqlValue record_value = finish_record(&record);
    // An instance exists only while it has a row, so its first sector is stored even if empty.
    if (is_empty && level->is_new && (!level->instance_number || sector->index > 0))
        return;
    TRANSACTION_ADD(
        encoder->transaction,
        "INSERT OR FAIL INTO sectors (depth, layout, instance, number, holds_drops, record) "
        "VALUES (?,?,?,?,?,?) ON CONFLICT DO UPDATE "
        "SET holds_drops = excluded.holds_drops, record = excluded.record",
        sql_make_integer(level->level_template->key), make_layout_value(level->layout_hash),
        sql_make_integer(level->instance_number), sql_make_integer(sector->index),
        sql_make_integer(has_hero_drops(sector)), record_value);
}

static void encode_new_level(BatchEncoder *encoder, Level *level) {
    SqlValue template_value = {};
    if (level->level_template == &level->generated_template) {
        TaggedRecord record = record_open_writer(&encoder->record_buffer);
        codec_serialize_level_template(&record, encoder->game, &level->generated_template);
        template_value = finish_record(&record);
    }
    if (!level->instance_number)
        TRANSACTION_ADD(encoder->transaction,
                        "INSERT OR IGNORE INTO levels (depth, layout, plan) VALUES (?,?,?)",
                        sql_make_integer(level->level_template->key),
                        make_layout_value(level->layout_hash), template_value);
    for (int i = 0; i < level->sector_count; i++)
        encode_sector(encoder, &level->sectors[i]);
}

bool save_batch_has_pending_changes(const Game *game) {
    return game->dirty.heroes.count || game->dirty.new_levels.count || game->dirty.sectors.count ||
           game->dirty.parties.count || game->dirty.outbox.count;
}

bool save_batch_has_pending_mail(const Game *game, int64_t recipient_id) {
    VEC_EACH (outgoing, game->dirty.outbox)
        if (outgoing->recipient_id == recipient_id)
            return true;
    return false;
}

int save_batch_count_pending_records(const Game *game) {
    return game->dirty.heroes.count + game->dirty.sectors.count;
}

void save_batch_encode_changes(Game *game, SaveBatch *batch) {
    BatchEncoder encoder = {.game = game, .transaction = &batch->transaction};
    // Deletions come first, because a new instance may reuse the number of a closed one.
    VEC_EACH (key, game->dirty.closed_instances)
        TRANSACTION_ADD(&batch->transaction,
                        "DELETE FROM sectors WHERE depth = ? AND layout = ? AND instance = ?",
                        sql_make_integer(key->level_key), make_layout_value(key->layout_hash),
                        sql_make_integer(key->number));
    VEC_EACH (level, game->dirty.new_levels)
        encode_new_level(&encoder, *level);
    VEC_EACH (sector, game->dirty.sectors)
        if (!(*sector)->level->is_new)
            encode_sector(&encoder, *sector);
    VEC_EACH (hero, game->dirty.heroes) {
        encode_hero(&encoder, *hero);
        if (!(*hero)->creature.level)
            VEC_PUSH(batch->departed_hero_ids, (*hero)->id);
    }
    VEC_EACH (party, game->dirty.parties)
        party_store_queue_save(&batch->transaction, *party);
    VEC_EACH (outgoing, game->dirty.outbox) {
        mail_store_queue_insert(&batch->transaction, outgoing);
        VEC_PUSH(batch->departed_hero_ids, outgoing->recipient_id);
    }
    buffer_free(&encoder.record_buffer);
    game_on_batch_encoded(game);
    batch->sequence = game->dirty.batch_sequence;
}

bool save_batch_has_departed_hero(const SaveBatch *batch, int64_t hero_id) {
    VEC_EACH (departed_id, batch->departed_hero_ids)
        if (*departed_id == hero_id)
            return true;
    return false;
}

void save_batch_clear(SaveBatch *batch) {
    transaction_clear(&batch->transaction);
    batch->departed_hero_ids.count = 0;
}

void save_batch_free(SaveBatch *batch) {
    transaction_free(&batch->transaction);
    VEC_FREE(batch->departed_hero_ids);
}
