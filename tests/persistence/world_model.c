#include "world_model.h"

#include "base/count_of.h"
#include "cmocka_include.h"
#include "content/world_loader.h"

// Tiles before TILE_SWAMP are never removed, and the first two are never recoded.
enum { TILE_WALL, TILE_FLOOR, TILE_UP, TILE_DOWN, TILE_DOOR, TILE_OPEN_DOOR, TILE_SWAMP };

static const char tile_codes[] = "#.<>+'\"~-*%^!$&/(=)_{}";
static const char glyphs[] = "abcdefghijklmnopqrstuv";
static_assert(sizeof tile_codes == sizeof glyphs);

static const char *const tile_properties[MODEL_RECORDS_PER_KIND] = {
    "opaque = yes",
    "walkable = yes",
    "walkable = yes\nstairs = up",
    "walkable = yes\nstairs = down",
    "opaque = yes\nopens_to = t5",
    "walkable = yes\ncloses_to = t4",
    "walkable = yes\ncost = 3",
    "cost = 1",
    "walkable = yes\ncost = 2",
    "light = 3",
    "walkable = yes\nlight = 2",
    "walkable = yes\ncost = 4",
};

// Whether records of `kind` own those of the next kind: skills, topics or stages.
static bool is_owner_kind(ModelKind kind) {
    return kind == RECORD_CLASS || kind == RECORD_PERSON || kind == RECORD_QUEST;
}

static int get_record_count(ModelKind kind) {
    return is_owner_kind(kind) ? MODEL_OWNER_COUNT : MODEL_RECORDS_PER_KIND;
}

// A world requires its basic tiles and at least one class, and a quest requires at least one stage.
static bool is_removable(const WorldModel *model, ModelKind kind, int number) {
    if (kind == RECORD_TILE)
        return number >= TILE_SWAMP;
    if (kind != RECORD_CLASS && kind != RECORD_STAGE)
        return true;
    for (int other_number = 0; other_number < get_record_count(kind); other_number++)
        if (other_number != number && model->is_present[kind][other_number] &&
            (kind == RECORD_CLASS || (other_number - number) % MODEL_OWNER_COUNT == 0))
            return true;
    return false;
}

static void toggle_record(WorldModel *model, ModelKind kind, int number) {
    model->is_present[kind][number] =
        !model->is_present[kind][number] || !is_removable(model, kind, number);
}

// Assigns a random code. If another record has that code, the two records swap codes.
static void recode_record(WorldModel *model, ModelKind kind, int number, Rng *rng) {
    if (kind == RECORD_TILE && number <= TILE_FLOOR)
        return;
    char *codes = model->codes[kind];
    int index = rng_roll_range(rng, TILE_UP, COUNT_OF(glyphs) - 2);
    char code = (kind == RECORD_TILE ? tile_codes : glyphs)[index];
    char *existing_code = memchr(codes, code, MODEL_RECORDS_PER_KIND);
    if (existing_code)
        *existing_code = codes[number];
    codes[number] = code;
}

static void move_record(WorldModel *model, ModelKind kind, int index, Rng *rng) {
    int *order = model->order[kind];
    int other_index = rng_roll_below(rng, get_record_count(kind)), number = order[index];
    order[index] = order[other_index];
    order[other_index] = number;
}

WorldModel world_model_create(Rng *rng) {
    WorldModel model = {};
    for (ModelKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        for (int i = 0; i < get_record_count(kind); i++) {
            model.is_present[kind][i] = true;
            model.order[kind][i] = i;
            model.codes[kind][i] = (kind == RECORD_TILE ? tile_codes : glyphs)[i];
        }
        for (int i = 0; !is_owner_kind(kind) && i < MODEL_RECORDS_PER_KIND; i++)
            if (rng_roll_percent(rng, 25))
                toggle_record(&model, kind, i);
    }
    return model;
}

void world_model_edit(WorldModel *model, Rng *rng) {
    ModelKind kind = (ModelKind)rng_roll_below(rng, RECORD_KIND_COUNT);
    int number = rng_roll_below(rng, get_record_count(kind));
    int edit_type = rng_roll_below(rng, kind <= RECORD_MONSTER ? 3 : 2);
    if (edit_type == 0)
        toggle_record(model, kind, number);
    else if (edit_type == 1)
        move_record(model, kind, number, rng);
    else
        recode_record(model, kind, number, rng);
}

static void render_record(const WorldModel *model, ModelKind kind, int number, Buffer *out) {
    int owner = number % MODEL_OWNER_COUNT;
    char code = model->codes[kind][number];
    bool is_owned = kind > 0 && is_owner_kind(kind - 1);
    if (!model->is_present[kind][number] || (is_owned && !model->is_present[kind - 1][owner]))
        return;
    if (kind == RECORD_TILE)
        buffer_format(out, "[tile.t%d]\nname = tile\ncode = %c\n%s\n", number, code,
                      tile_properties[number]);
    else if (kind == RECORD_ITEM)
        buffer_format(out, "[item.i%d]\nname = item\nglyph = %c\nheal = 1\n%s", number, code,
                      "depths = 1-9\nfrequency = 1\n");
    else if (kind == RECORD_MONSTER)
        buffer_format(out, "[monster.m%d]\nname = monster\nglyph = %c\nhealth = 5\n%s", number,
                      code, "melee.damage = 1\ndepths = 1-9\nfrequency = 1\n");
    else if (kind == RECORD_CLASS)
        buffer_format(out, "[class.c%d]\nname = class\nhealth = 20\nlight = 6\n", number);
    else if (kind == RECORD_SKILL)
        buffer_format(out, "[skill.c%d.s%d]\nname = skill\nrank = 2\nbonus.melee = 1\n", owner,
                      number);
    else if (kind == RECORD_PERSON)
        buffer_format(out, "[person.p%d]\nname = person\ngreeting = Hello.\n", number);
    else if (kind == RECORD_TOPIC)
        buffer_format(out, "[topic.p%d.t%d]\nask = Why?\nreply = Because.\n", owner, number);
    else if (kind == RECORD_QUEST)
        buffer_format(out, "[quest.q%d]\ntitle = Quest\noffer = Go.\nreward = prize%d\n", number,
                      number);
    else
        buffer_format(out, "[stage.q%d.s%d]\ngoal = kill\nmonster = rat\ncount = 2\ntask = Kill.\n",
                      owner, number);
}

int world_model_get_layout(const WorldModel *model) {
    return model->is_present[RECORD_TILE][TILE_SWAMP] | model->is_present[RECORD_ITEM][0] << 1 |
           model->is_present[RECORD_MONSTER][0] << 2;
}

static void render_level(const WorldModel *model, Buffer *out) {
    const char *tiles = model->codes[RECORD_TILE];
    bool has_item = model->is_present[RECORD_ITEM][0];
    bool has_person = model->is_present[RECORD_PERSON][0];
    buffer_format(
        out, "level|1|Cellar\n#@.....%c......%c......%c.....%c#\n#...........%c...%c...........#\n",
        tiles[model->is_present[RECORD_TILE][TILE_SWAMP] ? TILE_SWAMP : TILE_FLOOR],
        tiles[TILE_DOOR],
        model->is_present[RECORD_MONSTER][0] ? model->codes[RECORD_MONSTER][0] : '.',
        tiles[TILE_DOWN], has_item ? '1' : '.', has_person ? '2' : '.');
    buffer_format(out, "%s%send\n", has_item ? "legend|1|item|i0|1\n" : "",
                  has_person ? "legend|2|person|p0\n" : "");
}

World *world_model_load(const WorldModel *model) {
    Buffer records = {}, level = {}, errors = {};
    buffer_append_text(&records,
                       "[world]\nendless = yes\nrooms_name = Rooms\ncaves_name = Caves\n"
                       "[monster.rat]\nname = rat\nglyph = R\nhealth = 1\nmelee.damage = 1\n");
    for (int i = 0; i < MODEL_OWNER_COUNT; i++)
        buffer_format(&records, "[item.prize%d]\nname = prize\nglyph = *\n", i);
    for (ModelKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
        for (int i = 0; i < get_record_count(kind); i++)
            render_record(model, kind, model->order[kind][i], &records);
    render_level(model, &level);
    World *world = world_loader_load_embedded(
        (EmbeddedFile[]){{"records.ini", buffer_get_text(&records), records.length},
                         {"levels/cellar.txt", buffer_get_text(&level), level.length},
                         {}},
        &errors);
    assert_string_equal(buffer_get_text(&errors), "");
    buffer_free(&records);
    buffer_free(&level);
    buffer_free(&errors);
    return world;
}

int world_model_find_tile(const WorldModel *model, TileCode code) {
    const char *codes = model->codes[RECORD_TILE];
    const char *match = memchr(codes, code, MODEL_RECORDS_PER_KIND);
    assert_true(match && model->is_present[RECORD_TILE][match - codes]);
    return (int)(match - codes);
}

int world_model_parse_number(const char *id) {
    return (int)strtol(id + 1, nullptr, 10);
}
