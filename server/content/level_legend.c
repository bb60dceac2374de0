#include "content/level_legend.h"

#include "base/count_of.h"
#include "content/field_parser.h"
#include "content/token_parser.h"

static constexpr int MAX_STACK_COUNT = 999;
static constexpr int MAX_SYMBOLS = 200;

// The indexes of the parts of a legend line.
enum { PART_SYMBOL = 1, PART_TYPE, PART_VALUE, PART_OPTIONAL };

Symbol legend_read_symbol(const char *text) {
    Symbol symbol = {{text[0]}};
    for (int i = 1; i < COUNT_OF(symbol.text) - 1 && (text[i] & 0xc0) == 0x80; i++)
        symbol.text[i] = text[i];
    return symbol;
}

LegendEntry *legend_find_entry(const Legend *legend, Symbol symbol) {
    VEC_EACH (entry, *legend)
        if (memcmp(&entry->symbol, &symbol, sizeof symbol) == 0)
            return entry;
    return nullptr;
}

static void *find_definition(LoadContext *context, const Directive *directive, const char *type) {
    return field_parser_find_definition(context, directive->location, type,
                                        directive->parts[PART_VALUE]);
}

// Leaves `*number` unchanged if the optional part is empty.
static void parse_optional_integer(LoadContext *context, const Directive *directive,
                                   const char *value_name, IntRange range, int *number) {
    if (*directive->parts[PART_OPTIONAL])
        token_parse_integer(context, directive->location, value_name,
                            directive->parts[PART_OPTIONAL], range, number);
}

static void parse_tile(LoadContext *context, const Directive *directive, LegendEntry *entry) {
    const TileDefinition *tile = find_definition(context, directive, "tile");
    entry->tile = tile ? tile->code : 0;
}

static void parse_monster(LoadContext *context, const Directive *directive, LegendEntry *entry) {
    entry->spawn.type = SPAWN_MONSTER;
    entry->is_random = directive_has_word(directive, PART_VALUE, "*");
    if (!entry->is_random)
        entry->spawn.monster = find_definition(context, directive, "monster");
}

static void parse_person(LoadContext *context, const Directive *directive, LegendEntry *entry) {
    entry->spawn.type = SPAWN_NPC;
    entry->spawn.npc = find_definition(context, directive, "person");
}

static void parse_item(LoadContext *context, const Directive *directive, LegendEntry *entry) {
    SpawnDefinition *spawn = &entry->spawn;
    spawn->type = SPAWN_ITEM;
    entry->is_random = directive_has_word(directive, PART_VALUE, "*");
    if (!entry->is_random)
        spawn->item = find_definition(context, directive, "item");
    parse_optional_integer(context, directive, "a legend's COUNT", (IntRange){1, MAX_STACK_COUNT},
                           &spawn->amount.low);
    spawn->amount.high = spawn->amount.low;
}

static void parse_gold(LoadContext *context, const Directive *directive, LegendEntry *entry) {
    SpawnDefinition *spawn = &entry->spawn;
    int extra = 0;
    spawn->type = SPAWN_ITEM;
    spawn->item = &context->world->definitions.items.items[ITEM_GOLD];
    token_parse_integer(context, directive->location, "a legend's BASE",
                        directive->parts[PART_VALUE], (IntRange){0, MAX_NUMBER},
                        &spawn->amount.low);
    parse_optional_integer(context, directive, "a legend's EXTRA", (IntRange){0, MAX_NUMBER},
                           &extra);
    spawn->amount.high = spawn->amount.low + extra;
}

static void parse_start(LoadContext *, const Directive *, LegendEntry *entry) {
    entry->is_start = true;
}

static void parse_marker(LoadContext *context, const Directive *directive, LegendEntry *entry) {
    entry->spawn.marker =
        load_context_retain_block(context, alloc_string(directive->parts[PART_VALUE]));
    if (*directive->parts[PART_OPTIONAL])
        load_context_add_note(context, directive->location,
                              "\"%s\" after a marker's name is not used",
                              directive->parts[PART_OPTIONAL]);
}

static void parse_stairs(LoadContext *context, const Directive *directive, LegendEntry *entry) {
    const char *pair_name = load_context_copy_lowercase(context, directive->parts[PART_OPTIONAL]);
    entry->destination_id = load_context_copy_lowercase(context, directive->parts[PART_VALUE]);
    entry->pair_name = "";
    if (*pair_name && token_validate_id(context, directive->location, pair_name))
        entry->pair_name = load_context_retain_block(context, alloc_string(pair_name));
}

typedef struct {
    const char *name;
    LegendAspect aspect;
    IntRange argument_count;
    void (*parse)(LoadContext *context, const Directive *directive, LegendEntry *entry);
} LegendType;

// Returns null after a fault.
static const LegendType *find_legend_type(LoadContext *context, const Directive *directive) {
    static const LegendType types[] = {
        {"tile", ASPECT_TILE, {1, 1}, parse_tile},
        {"monster", ASPECT_OCCUPANT, {1, 1}, parse_monster},
        {"person", ASPECT_OCCUPANT, {1, 1}, parse_person},
        {"item", ASPECT_OCCUPANT, {1, 2}, parse_item},
        {"gold", ASPECT_OCCUPANT, {1, 2}, parse_gold},
        {"start", ASPECT_OCCUPANT, {0, 0}, parse_start},
        {"marker", ASPECT_MARKER, {1, 2}, parse_marker},
        {"stairs", ASPECT_STAIRS, {1, 2}, parse_stairs},
    };
    int argument_count = directive->count - PART_VALUE;
    for (const LegendType *type = types; type < types + COUNT_OF(types); type++)
        if (directive_has_word(directive, PART_TYPE, type->name) &&
            argument_count >= type->argument_count.low &&
            argument_count <= type->argument_count.high &&
            (argument_count == 0 || *directive->parts[PART_VALUE]))
            return type;
    load_context_add_fault(
        context, directive->location,
        "after legend|SYMBOL| comes item|ID|COUNT, gold|BASE|EXTRA, "
        "marker|NAME, person|ID, monster|ID, tile|ID, stairs|LEVEL|PAIR or start");
    return nullptr;
}

// Returns null after a fault.
static LegendEntry *find_or_add_entry(LoadContext *context, Legend *legend,
                                      const Directive *directive) {
    const char *text =
        directive_has_word(directive, PART_SYMBOL, "space") ? " " : directive->parts[PART_SYMBOL];
    if (!*text || strcmp(legend_read_symbol(text).text, text) != 0) {
        load_context_add_fault(context, directive->location,
                               "a legend's SYMBOL must be one character or the word space, not "
                               "\"%s\"",
                               text);
        return nullptr;
    }
    LegendEntry entry = {legend_read_symbol(text),
                         .spawn = {.type = SPAWN_MARKER, .amount = {1, 1}}};
    if (!legend_find_entry(legend, entry.symbol)) {
        if (legend->count < MAX_SYMBOLS)
            VEC_PUSH(*legend, entry);
        else
            load_context_add_fault(context, directive->location, "a legend has at most %d symbols",
                                   MAX_SYMBOLS);
    }
    return legend_find_entry(legend, entry.symbol);
}

void legend_parse_line(LoadContext *context, Legend *legend, const Directive *directive) {
    LegendEntry *entry = find_or_add_entry(context, legend, directive);
    const LegendType *type = entry ? find_legend_type(context, directive) : nullptr;
    if (!type)
        return;
    if (entry->lines[type->aspect])
        load_context_add_fault(context, directive->location, "%s already has a legend on line %d",
                               directive->parts[PART_SYMBOL], entry->lines[type->aspect]);
    entry->lines[type->aspect] = directive->location.line;
    type->parse(context, directive, entry);
}

void legend_report_unused(LoadContext *context, const Legend *legend, const char *path) {
    VEC_EACH (entry, *legend)
        for (LegendAspect aspect = 0; !entry->is_used && aspect < ASPECT_COUNT; aspect++)
            if (entry->lines[aspect])
                load_context_add_note(context, (SourceFileLocation){path, entry->lines[aspect]},
                                      "this legend has no effect: the grid has no %s",
                                      entry->symbol.text);
}
