#include "content/level_cell_parser.h"

#include <ctype.h>

// Returns the first monster from index `first_index` on that has `glyph`, or null.
static const MonsterDefinition *find_monster_by_glyph(const World *world, char glyph,
                                                      ptrdiff_t first_index) {
    for (ptrdiff_t i = first_index; i < world->monsters.count; i++)
        if (world->monsters.items[i].appearance.glyph == glyph)
            return &world->monsters.items[i];
    return nullptr;
}

bool level_cell_is_unknown_letter(const World *world, const LevelDraft *draft, Symbol symbol) {
    return isalpha((unsigned char)symbol.text[0]) && !level_draft_find_legend(draft, symbol) &&
           !find_monster_by_glyph(world, symbol.text[0], 0);
}

// The author of a level file cannot know what later releases add to the built-in bestiary, so there
// a letter keeps meaning the first monster that has it.
static const char *resolve_letter(LoadContext *context, char letter, LegendEntry *entry) {
    const World *world = context->world;
    const MonsterDefinition *monster = find_monster_by_glyph(world, letter, 0);
    if (!monster)
        return "is not the glyph of any monster";
    entry->spawn = (SpawnDefinition){SPAWN_MONSTER, .monster = monster, .amount = {1, 1}};
    const MonsterDefinition *other =
        find_monster_by_glyph(world, letter, monster - world->monsters.items + 1);
    if (!other || context->loaded->uses_builtin_records)
        return nullptr;
    return load_context_format_text(context,
                                    "is the glyph of both %s and %s; choose one with "
                                    "legend|%c|monster|ID",
                                    monster->id, other->id, letter);
}

// Fills `entry` with the meaning of a `character` that has no legend.
static const char *resolve_bare_symbol(LoadContext *context, const LevelDraft *draft,
                                       char character, LegendEntry *entry) {
    if (isalpha((unsigned char)character))
        return resolve_letter(context, character, entry);
    if (isdigit((unsigned char)character))
        return draft->is_vault ? "has no legend line in this vault"
                               : "has no legend line in this level";
    entry->is_start = character == '@';
    return entry->is_start || context->world->definitions.tiles[(int)character].code
               ? nullptr
               : "is not the code of any tile";
}

// Without a tile line, a symbol that is a tile's code keeps that tile. Others lie on floor.
static const TileDefinition *get_tile(const World *world, const LegendEntry *entry) {
    const TileDefinition *tiles = world->definitions.tiles;
    if (entry->tile)
        return &tiles[entry->tile];
    unsigned char code = (unsigned char)entry->symbol.text[0];
    bool is_occupied = entry->is_start || entry->spawn.type != SPAWN_MARKER;
    return &tiles[ispunct(code) && tiles[code].code && !is_occupied ? code : FLOOR_CODE];
}

static const char *check_entry(LoadContext *context, const LevelDraft *draft,
                               const LegendEntry *entry, const TileDefinition *tile) {
    if (entry->is_start && draft->is_vault)
        return "is a start, which a vault cannot have";
    if (entry->is_start && draft->has_start)
        return "is a second start; a level has at most one";
    if (entry->is_random && !draft->is_vault)
        return "is a random monster or item, which only a vault can have";
    if ((entry->is_start || entry->spawn.type != SPAWN_MARKER) && entry->tile && !tile->is_walkable)
        return "has a tile that is not walkable, on which only a marker can be";
    if (entry->destination_id && !tile->depth_delta)
        return "leads to a level, so it needs a tile that is stairs";
    if (!entry->destination_id && tile->depth_delta && draft->is_vault)
        return "is stairs in a vault, so it needs a line legend|SYMBOL|stairs|LEVEL";
    if (entry->destination_id && draft->template.linked_stairs.count == LEVEL_MAX_LINKED_STAIRS)
        return load_context_format_text(context, "exceeds the limit of %d linked stairs in a grid",
                                        LEVEL_MAX_LINKED_STAIRS);
    return nullptr;
}

static void add_cell(LevelDraft *draft, Point cell, const LegendEntry *entry) {
    LevelTemplate *template = &draft->template;
    if (entry->is_start) {
        draft->has_start = true;
        template->start_position = cell;
    }
    SpawnDefinition spawn = entry->spawn;
    spawn.position = cell;
    if (spawn.type != SPAWN_MARKER || spawn.marker)
        VEC_PUSH(template->spawns, spawn);
    if (entry->destination_id) {
        VEC_PUSH(template->linked_stairs, (LinkedStairs){cell, LEVEL_KEY_NONE, entry->pair_name});
        VEC_PUSH(
            draft->stairs_references,
            (StairsReference){entry->destination_id,
                              .location = {draft->location.file, entry->lines[ASPECT_STAIRS]}});
    }
}

const char *level_cell_parse(LoadContext *context, LevelDraft *draft, Point cell, Symbol symbol) {
    LegendEntry bare_entry = {symbol, .spawn.type = SPAWN_MARKER};
    LegendEntry *entry = level_draft_find_legend(draft, symbol);
    const char *error_message =
        entry ? nullptr : resolve_bare_symbol(context, draft, symbol.text[0], &bare_entry);
    if (!entry)
        entry = &bare_entry;
    entry->is_used = true;
    const TileDefinition *tile = get_tile(context->world, entry);
    *level_template_get_tile(&draft->template, cell) = tile->code;
    if (!error_message)
        error_message = check_entry(context, draft, entry, tile);
    if (!error_message)
        add_cell(draft, cell, entry);
    return error_message;
}
