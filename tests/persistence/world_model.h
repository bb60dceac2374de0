// A small world with records of every kind, which tests edit at random and render to text.
#pragma once

#include "definitions/world.h"
#include "grid/rng.h"

typedef enum {
    RECORD_TILE,
    RECORD_ITEM,
    RECORD_MONSTER,
    RECORD_CLASS,
    RECORD_SKILL,
    RECORD_PERSON,
    RECORD_TOPIC,
    RECORD_QUEST,
    RECORD_STAGE,
    RECORD_KIND_COUNT,
} ModelKind;

// A record's id is its kind's initial and its number, as in "t3". Skills, topics and stages belong
// to the record whose number is their own modulo MODEL_OWNER_COUNT.
static constexpr int MODEL_RECORDS_PER_KIND = 12;
static constexpr int MODEL_OWNER_COUNT = 3;
// The number of distinct layouts of the authored level, which is at depth 1. Deeper levels are
// generated.
static constexpr int MODEL_LAYOUT_COUNT = 8;

typedef struct {
    bool is_present[RECORD_KIND_COUNT][MODEL_RECORDS_PER_KIND];
    int order[RECORD_KIND_COUNT][MODEL_RECORDS_PER_KIND];  // record numbers in file order
    char codes[RECORD_KIND_COUNT][MODEL_RECORDS_PER_KIND]; // tile codes, or glyphs
} WorldModel;

WorldModel world_model_create(Rng *rng);
// Inserts, removes, moves or recodes one record. The result is always a valid world.
void world_model_edit(WorldModel *model, Rng *rng);
// The caller frees the result. Quest N has the reward "prizeN", and each stage is to kill 2 "rat".
World *world_model_load(const WorldModel *model);
// Returns an index below MODEL_LAYOUT_COUNT that identifies the content of the authored level,
// independently of codes and glyphs.
int world_model_get_layout(const WorldModel *model);
// Returns the number of the tile with `code`.
int world_model_find_tile(const WorldModel *model, TileCode code);
// Returns the number in a record's `id`.
int world_model_parse_number(const char *id);
