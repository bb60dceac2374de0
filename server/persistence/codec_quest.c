// Serializes a hero's quest progress. A finished quest is stored as a flag, so no world edit
// reopens it. An active quest is stored as the ids of its current and completed stages.
#include "game/rules/quest_progression.h"
#include "persistence/codec_common.h"

// Only formats 1 and 2 wrote TAG_ORDINAL.
enum {
    TAG_QUEST = 1,
    TAG_ORDINAL,
    TAG_EVENT_COUNT,
    TAG_FINISHED,
    TAG_COMPLETED_STAGE,
    TAG_CURRENT_STAGE
};

static void write_progress(TaggedRecord *record, const Hero *hero, const Quest *quest,
                           QuestProgress progress) {
    bool has_stage = progress.stage_number <= quest->stages.count;
    bool is_finished = !has_stage && !progress.is_reward_due;
    record_serialize_text(record, TAG_QUEST, quest->id);
    record_serialize_int(record, TAG_EVENT_COUNT, &progress.event_count, 0, CODEC_MAX_AMOUNT);
    record_serialize_bool(record, TAG_FINISHED, &is_finished);
    VEC_EACH (stage, hero->record.completed_stages)
        if (stage->quest == quest)
            record_serialize_text(record, TAG_COMPLETED_STAGE, stage->id);
    if (has_stage)
        record_serialize_text(record, TAG_CURRENT_STAGE,
                              quest->stages.items[progress.stage_number - 1].id);
}

// Returns the id of the stage that had `ordinal`, or null if `ordinal` is past the last stage. A
// quest with no rows in `reader` is being loaded for the first time, so its current order applies.
static const char *get_stage_id(const QuestReader *reader, const Quest *quest, int ordinal) {
    int row_count = 0;
    VEC_EACH (row, reader->ordinals)
        if (strcmp(row->quest_id, quest->id) == 0 && ++row_count == ordinal)
            return row->stage_id;
    return !row_count && ordinal <= quest->stages.count ? quest->stages.items[ordinal - 1].id
                                                        : nullptr;
}

static QuestProgress get_finished_progress(const Quest *quest) {
    return (QuestProgress){.stage_number = quest->stages.count + 1};
}

void codec_convert_quest_progress(const World *world, Hero *hero, const Quest *quest, int ordinal,
                                  int event_count, const QuestReader *reader) {
    const char *stage_id = get_stage_id(reader, quest, ordinal);
    for (int earlier_ordinal = 1; stage_id && earlier_ordinal < ordinal; earlier_ordinal++)
        quest_add_completed_stage(hero, quest, get_stage_id(reader, quest, earlier_ordinal));
    hero->record.quests[quest - world->quests.items] =
        stage_id ? quest_resume_progress(hero, quest, stage_id, event_count)
                 : get_finished_progress(quest);
}

// Reads the fields after TAG_QUEST, and replaces any progress that `hero` has in `quest`.
static void read_progress(TaggedRecord *record, const World *world, Hero *hero, const Quest *quest,
                          const QuestReader *reader) {
    int ordinal = 0, event_count = 0;
    bool is_finished = false;
    record_serialize_int(record, TAG_ORDINAL, &ordinal, 0, CODEC_MAX_AMOUNT);
    record_serialize_int(record, TAG_EVENT_COUNT, &event_count, 0, CODEC_MAX_AMOUNT);
    record_serialize_bool(record, TAG_FINISHED, &is_finished);
    quest_clear_completed_stages(hero, quest);
    if (ordinal) {
        codec_convert_quest_progress(world, hero, quest, ordinal, event_count, reader);
        return;
    }
    for (const char *id; (id = record_serialize_next_text(record, TAG_COMPLETED_STAGE, nullptr));)
        quest_add_completed_stage(hero, quest, id);
    const char *stage_id = record_serialize_text(record, TAG_CURRENT_STAGE, nullptr);
    hero->record.quests[quest - world->quests.items] =
        is_finished ? get_finished_progress(quest)
                    : quest_resume_progress(hero, quest, stage_id, event_count);
}

void codec_read_quest_progress(TaggedRecord *record, const World *world, Hero *hero,
                               const QuestReader *reader) {
    const Quest *quest = world_find_quest(world, record_serialize_text(record, TAG_QUEST, nullptr));
    if (quest)
        read_progress(record, world, hero, quest, reader);
}

static void read_quests(TaggedRecord *record, int tag, const World *world, Hero *hero,
                        QuestReader *reader) {
    while (record_enter(record, tag, false)) {
        const uint8_t *start = record->cursor;
        const char *id = record_serialize_text(record, TAG_QUEST, nullptr);
        const Quest *quest = world_find_quest(world, id);
        if (quest)
            read_progress(record, world, hero, quest, reader);
        record_leave(record);
        if (!quest)
            VEC_PUSH(reader->orphaned_quests,
                     (OrphanedQuest){alloc_string(id), {start, (size_t)(record->cursor - start)}});
    }
}

void codec_serialize_quests(TaggedRecord *record, int tag, const World *world, Hero *hero,
                            QuestReader *reader) {
    if (record_is_reading(record)) {
        read_quests(record, tag, world, hero, reader);
        return;
    }
    for (int i = 0; i < world->quests.count; i++) {
        if (record_enter(record, tag, hero->record.quests[i].stage_number > 0)) {
            write_progress(record, hero, &world->quests.items[i], hero->record.quests[i]);
            record_leave(record);
        }
    }
}

void codec_free_quest_reader(QuestReader *reader) {
    VEC_EACH (orphaned_quest, reader->orphaned_quests)
        free(orphaned_quest->quest_id);
    VEC_FREE(reader->orphaned_quests);
    VEC_FREE(reader->ordinals);
}
