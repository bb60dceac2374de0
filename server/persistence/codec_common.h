// Serializes game objects as tagged records. Each function writes or reads its object, depending on
// how `record` was opened. Content is stored by id, and tiles by the numbers that content_ids.h
// assigns to their ids, so records survive world edits. Equipment slots, hints, display
// styles and keyboard layouts are stored by value, so those enums may only grow at the end. Call
// these functions on the thread that owns the game.
#pragma once

#include "base/tagged_record.h"
#include "game/api/restore.h"

// Values are clamped to these limits when read; both exceed any valid value. An amount can be
// multiplied by a percentage, and two totals can be added, without overflow.
static constexpr int CODEC_MAX_AMOUNT = 10'000'000;
static constexpr int CODEC_MAX_TOTAL = 999'999'999;

// Progress in a quest that the current world does not define. It is kept in the table
// shelved_quests.
typedef struct {
    char *quest_id;  // owned
    ByteSpan record; // borrowed from the hero's record; input for codec_read_quest_progress()
} OrphanedQuest;

// A row of the table stage_ordinals. It borrows its strings.
typedef struct {
    const char *quest_id, *stage_id;
} StageOrdinal;

// State for reading a hero's quest progress. Zero-initialize it.
typedef struct {
    VEC(StageOrdinal) ordinals;         // input, sorted by ordinal within each quest
    VEC(OrphanedQuest) orphaned_quests; // output
} QuestReader;

void codec_free_quest_reader(QuestReader *reader);
// Reads the progress of one quest into `hero`. Does nothing if `world` does not define the quest.
void codec_read_quest_progress(TaggedRecord *record, const World *world, Hero *hero,
                               const QuestReader *reader);
// Sets the progress that formats 1 and 2 stored as a stage `ordinal` and an `event_count`.
void codec_convert_quest_progress(const World *world, Hero *hero, const Quest *quest, int ordinal,
                                  int event_count, const QuestReader *reader);

void codec_serialize_preferences(TaggedRecord *record, Preferences *preferences);
// Reading requires a `hero` from restore_begin_hero(). `reader` is null when writing.
void codec_serialize_hero(TaggedRecord *record, Game *game, Hero *hero, QuestReader *reader);
// One sector of `explored_map`. Reading adds it in packed form.
void codec_serialize_explored_sector(TaggedRecord *record, Game *game, ExploredMap *explored_map,
                                     int sector_index);
// Reading fills a zeroed `level_template`, except for its depth. The caller frees it, even if the
// record is corrupt.
void codec_serialize_level_template(TaggedRecord *record, Game *game,
                                    LevelTemplate *level_template);
// Reading requires a prior restore_begin_level(), and skips the items that heroes dropped unless
// `includes_drops`.
void codec_serialize_sector(TaggedRecord *record, Game *game, Sector *sector, bool includes_drops);
// Reads the record of a sector from another layout, and appends only the items that heroes dropped
// there to `drops`.
void codec_read_dropped_items(TaggedRecord *record, Game *game, GroundItemList *drops);

// Fields that the records above are composed of.
void codec_serialize_point(TaggedRecord *record, int tag, Point *point);
void codec_serialize_item(TaggedRecord *record, int tag, Game *game,
                          const ItemDefinition **definition);
void codec_serialize_quests(TaggedRecord *record, int tag, const World *world, Hero *hero,
                            QuestReader *reader);
// Any of the codes in `tiles` may be 0.
void codec_serialize_tiles(TaggedRecord *record, int tag, const Game *game, TileCode *tiles,
                           int tile_count);
// Uses tags 1 and 2 of the enclosing record.
void codec_serialize_item_stack(TaggedRecord *record, Game *game, ItemStack *stack);
// Excludes the position, which the caller serializes.
void codec_serialize_creature(TaggedRecord *record, int tag, const Game *game, Creature *creature);
void codec_serialize_flags(TaggedRecord *record, int tag, FlagSet *flags);
// Returns null if `world` does not define the stored id.
const MonsterDefinition *codec_serialize_monster_definition(TaggedRecord *record, int tag,
                                                            const World *world,
                                                            const MonsterDefinition *definition);
