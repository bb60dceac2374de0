#include "content/region_lists.h"

#include <strings.h>

#include "base/count_of.h"
#include "content/token_parser.h"
#include "definitions/level_graph.h"

static constexpr int MAX_WEIGHT = 10'000;
static constexpr int MAX_MEMBER_COUNT = 20;
static constexpr int MAX_LIST_LENGTH = 200;

const char *const region_generator_words[] = {"rooms",   "caves",   "maze",  "fortress",
                                              "tunnels", "islands", "halls", nullptr};
static_assert(COUNT_OF(region_generator_words) - 1 == GENERATOR_COUNT, "a generator has no name");

// `number` and `depths` are null if the element lacks them.
typedef struct {
    char *number, *id, *depths;
} ListElement;

typedef struct {
    LoadContext *context;
    const RecordEntry *entry;
    const char *pattern; // of an element, such as "[WEIGHT] ID"; it selects the parts allowed
    char *rest;
    int element_count;
    ListElement element;
} ListReader;

static ListReader open_list(LoadContext *context, const RecordEntry *entry, const char *pattern) {
    return (ListReader){context, entry, pattern,
                        .rest = load_context_copy_lowercase(context, entry->value)};
}

static bool split_element(ListReader *reader, char *text) {
    char *words[5] = {};
    int count = 0;
    for (char *word; count < COUNT_OF(words) && (word = token_split(&text, TEXT_FILE_BLANKS));)
        if (*word)
            words[count++] = word;
    reader->element = (ListElement){};
    if (count >= 3 && strcasecmp(words[count - 2], "at") == 0 && strstr(reader->pattern, "[at")) {
        reader->element.depths = words[count - 1];
        count -= 2;
    }
    reader->element.number = count == 2 ? words[0] : nullptr;
    reader->element.id = words[count == 2];
    return count == 1 || (count == 2 && reader->pattern[0] == '[');
}

// Advances to the next well-formed element. Returns false after the last.
static bool read_element(ListReader *reader) {
    const RecordEntry *entry = reader->entry;
    for (char *text; (text = token_split(&reader->rest, ","));) {
        if (!*text)
            continue;
        if (++reader->element_count > MAX_LIST_LENGTH) {
            load_context_add_fault(reader->context, entry->location, "%s has at most %d elements",
                                   entry->key, MAX_LIST_LENGTH);
            return false;
        }
        if (split_element(reader, load_context_copy_lowercase(reader->context, text)))
            return true;
        load_context_add_fault(reader->context, entry->location,
                               "each element of %s is %s, not \"%s\"", entry->key, reader->pattern,
                               text);
    }
    return false;
}

// Parses one word of an element as the value of `field`. Does nothing if `text` is null.
static void parse_word(const ListReader *reader, FieldSchema field, char *text, void *address) {
    RecordEntry entry = {load_context_format_text(reader->context, "%s", field.key), text,
                         reader->entry->location};
    ParsedRecord record = {.entries = {&entry, 1, 1}, .definition = address};
    if (text)
        field_parser_fill_definition(reader->context, &record, (FieldSchema[]){field, {}});
}

static int parse_weight(const ListReader *reader) {
    int weight = 1;
    parse_word(reader, (FieldSchema){"a weight", FIELD_INTEGER, .range = {1, MAX_WEIGHT}},
               reader->element.number, &weight);
    return weight;
}

// Returns null after a fault.
static const void *find_definition(const ListReader *reader, const char *type_name) {
    SourceFileLocation location = reader->entry->location;
    const char *id = reader->element.id;
    if (strcmp(type_name, "vault") != 0)
        return field_parser_find_definition(reader->context, location, type_name, id);
    const Vault *vault = world_find_vault(reader->context->world, id);
    if (!vault)
        load_context_add_fault(reader->context, location, "no level file has the line vault|%s",
                               id);
    return vault;
}

static void parse_table(LoadContext *context, const RecordEntry *entry, const char *type_name,
                        WeightedTable *table) {
    for (ListReader reader = open_list(context, entry, "[WEIGHT] ID [at DEPTHS]");
         read_element(&reader);) {
        WeightedEntry weighted = {.weight = parse_weight(&reader), .depths = {0, LEVEL_MAX_DEPTH}};
        weighted.definition = find_definition(&reader, type_name);
        parse_word(&reader, (FieldSchema){"DEPTHS", FIELD_RANGE, .range = {0, LEVEL_MAX_DEPTH}},
                   reader.element.depths, &weighted.depths);
        if (weighted.definition)
            VEC_PUSH(table->entries, weighted);
    }
}

void region_lists_parse_monsters(LoadContext *context, const ParsedRecord *,
                                 const RecordEntry *entry, void *address) {
    parse_table(context, entry, "monster", address);
}

void region_lists_parse_groups(LoadContext *context, const ParsedRecord *, const RecordEntry *entry,
                               void *address) {
    parse_table(context, entry, "group", address);
}

void region_lists_parse_items(LoadContext *context, const ParsedRecord *, const RecordEntry *entry,
                              void *address) {
    parse_table(context, entry, "item", address);
}

void region_lists_parse_scatter(LoadContext *context, const ParsedRecord *,
                                const RecordEntry *entry, void *address) {
    parse_table(context, entry, "tile", address);
}

void region_lists_parse_vaults(LoadContext *context, const ParsedRecord *, const RecordEntry *entry,
                               void *address) {
    parse_table(context, entry, "vault", address);
}

void region_lists_parse_required_vaults(LoadContext *context, const ParsedRecord *,
                                        const RecordEntry *entry, void *address) {
    Region *region = address;
    int last_depth = region->depths.high;
    for (LevelKey key = region->keys.high;
         key > region->keys.low && level_graph_find_authored(context->world, key); key--)
        last_depth--;
    for (ListReader reader = open_list(context, entry, "ID [at DEPTH]"); read_element(&reader);) {
        RequiredVault required = {find_definition(&reader, "vault"), last_depth};
        parse_word(&reader,
                   (FieldSchema){"a vault's DEPTH", FIELD_INTEGER, .range = region->depths},
                   reader.element.depths, &required.depth);
        if (required.vault)
            VEC_PUSH(region->required_vaults, required);
    }
}

void region_lists_parse_tiles(LoadContext *context, const ParsedRecord *, const RecordEntry *entry,
                              void *address) {
    for (ListReader reader = open_list(context, entry, "ID"); read_element(&reader);) {
        const TileDefinition *tile = find_definition(&reader, "tile");
        if (tile)
            VEC_PUSH(*(TileList *)address, tile->code);
    }
}

void region_lists_parse_generators(LoadContext *context, const ParsedRecord *,
                                   const RecordEntry *entry, void *address) {
    int *weights = address;
    for (ListReader reader = open_list(context, entry, "[WEIGHT] NAME"); read_element(&reader);) {
        int generator = 0;
        parse_word(&reader,
                   (FieldSchema){"generator", FIELD_ENUM, .value_words = region_generator_words},
                   reader.element.id, &generator);
        weights[generator] += parse_weight(&reader);
    }
}

void region_lists_parse_members(LoadContext *context, const ParsedRecord *,
                                const RecordEntry *entry, void *address) {
    MonsterGroup *group = address;
    for (ListReader reader = open_list(context, entry, "[COUNT] ID"); read_element(&reader);) {
        GroupMember member = {find_definition(&reader, "monster"), {1, 1}};
        parse_word(&reader, (FieldSchema){"a count", FIELD_RANGE, .range = {0, MAX_MEMBER_COUNT}},
                   reader.element.number, &member.count);
        if (member.monster)
            VEC_PUSH(group->members, member);
    }
}
