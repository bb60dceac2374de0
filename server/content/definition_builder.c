#include "content/definition_builder.h"

#include <ctype.h>

#include "base/count_of.h"
#include "content/definition_validator.h"
#include "content/dungeon_records.h"
#include "content/item_records.h"
#include "content/mechanic_records.h"
#include "content/record_type.h"
#include "content/schema.h"
#include "content/token_parser.h"
#include "content/translation_loader.h"
#include "content/unused_key_check.h"

static void *add_world(PendingDefinition pending) {
    return pending.context->loaded;
}

// A tile without a code gets one that no level file can contain, so only legends can place it.
static void *add_tile_without_code(PendingDefinition pending) {
    TileDefinition *tiles = pending.context->world->definitions.tiles;
    int count = 0;
    for (int code = 1; code < TILE_CODE_COUNT; code++) {
        if (ispunct(code) || code == ' ')
            continue;
        count++;
        if (!tiles[code].code) {
            tiles[code] = (TileDefinition){(TileCode)code, .id = pending.record->id};
            return &tiles[code];
        }
    }
    load_context_add_fault(pending.context, pending.record->location,
                           "a world has at most %d tiles without a code", count);
    return nullptr;
}

static void *add_tile(PendingDefinition pending) {
    const RecordEntry *entry = record_find_entry(pending.record, "code");
    if (!entry || !*entry->value)
        return add_tile_without_code(pending);
    const char *code = entry->value;
    SourceFileLocation location = record_get_location(pending.record, "code");
    if (strlen(code) != 1 || !ispunct((unsigned char)code[0]) || strchr("@|;", code[0])) {
        load_context_add_fault(pending.context, location,
                               "a tile's code is one ASCII punctuation mark other than @, | and ;");
        return nullptr;
    }
    TileDefinition *tile = &pending.context->world->definitions.tiles[(int)code[0]];
    if (tile->code) {
        const ParsedRecord *existing = record_find_by_definition(&pending.context->records, tile);
        load_context_add_fault(pending.context, location,
                               "the code %s already belongs to [%s] at %s:%d", code,
                               existing->heading, existing->location.file, existing->location.line);
        return nullptr;
    }
    tile->code = (TileCode)code[0];
    tile->id = pending.record->id;
    return tile;
}

static_assert(MAX_RECORDS + ITEM_GOLD + 1 <= MAX_ITEM_TYPES, "every record may be an item");

static void *add_item(PendingDefinition pending) {
    Definitions *definitions = &pending.context->world->definitions;
    if (strcmp(pending.record->id, "gold") == 0)
        return &definitions->items.items[ITEM_GOLD];
    ItemDefinition item = {.id = pending.record->id,
                           .index = (uint16_t)definitions->items.count,
                           .state = ITEM_PLAIN_STATE};
    return ADD_DEFINITION(definitions->items, pending, item);
}

static void *add_monster(PendingDefinition pending) {
    return ADD_DEFINITION(pending.context->world->monsters, pending,
                          (MonsterDefinition){.id = pending.record->id});
}

static void *add_class(PendingDefinition pending) {
    return ADD_DEFINITION(pending.context->world->definitions.classes, pending,
                          (HeroClass){.id = pending.record->id});
}

static void *add_skill(PendingDefinition pending) {
    HeroClass *class = pending.parent;
    if (class->skill_count == CLASS_MAX_SKILLS) {
        load_context_add_fault(pending.context, pending.record->location,
                               "a class has at most %d skills", CLASS_MAX_SKILLS);
        return nullptr;
    }
    Skill *skill = &class->skills[class->skill_count++];
    skill->id = pending.record->id;
    return skill;
}

static void *add_npc(PendingDefinition pending) {
    return ADD_DEFINITION(pending.context->world->npcs, pending,
                          (Npc){.id = pending.record->id, .appearance.glyph = '&'});
}

static void *add_topic(PendingDefinition pending) {
    return ADD_DEFINITION(((Npc *)pending.parent)->topics, pending, (DialogueTopic){});
}

static void *add_quest(PendingDefinition pending) {
    return ADD_DEFINITION(pending.context->world->quests, pending,
                          (Quest){.id = pending.record->id});
}

static void *add_stage(PendingDefinition pending) {
    return ADD_DEFINITION(((Quest *)pending.parent)->stages, pending,
                          (QuestStage){.id = pending.record->id});
}

// A parent type comes before its child types.
static const RecordType record_types[] = {
    {"world", "[world]", nullptr, schema_world, add_world, validator_check_world, nullptr},
    {"tile", "[tile.ID]", nullptr, schema_tile, add_tile, validator_check_tile,
     unused_keys_check_tile},
    {"item", "[item.ID]", nullptr, schema_item, add_item, validator_check_item,
     unused_keys_check_item},
    {"monster", "[monster.ID]", nullptr, schema_monster, add_monster, validator_check_monster,
     unused_keys_check_monster},
    {"class", "[class.ID]", nullptr, schema_class, add_class, validator_check_class, nullptr},
    {"skill", "[skill.CLASS.ID]", "class", schema_skill, add_skill, validator_check_skill,
     unused_keys_check_skill},
    {"person", "[person.ID]", nullptr, schema_npc, add_npc, validator_check_npc, nullptr},
    {"topic", "[topic.PERSON.ID]", "person", schema_topic, add_topic, nullptr, nullptr},
    {"quest", "[quest.ID]", nullptr, schema_quest, add_quest, validator_check_quest, nullptr},
    {"stage", "[stage.QUEST.ID]", "quest", schema_stage, add_stage, validator_check_stage,
     unused_keys_check_stage},
    {},
};

const RecordType *definition_builder_get_type(int index) {
    static const RecordType *const tables[] = {record_types, item_record_types,
                                               mechanic_record_types, dungeon_record_types};
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (const RecordType *type = tables[i]; type->name; type++)
            if (index-- == 0)
                return type;
    return nullptr;
}

static int count_dots(const char *text) {
    int dot_count = 0;
    for (; *text; text++)
        dot_count += *text == '.';
    return dot_count;
}

static const RecordType *find_record_type(const char *heading) {
    size_t length = strcspn(heading, ".");
    for (int i = 0; definition_builder_get_type(i); i++) {
        const RecordType *type = definition_builder_get_type(i);
        if (strlen(type->name) == length && strncmp(type->name, heading, length) == 0 &&
            count_dots(type->heading_pattern) == count_dots(heading))
            return type;
    }
    return nullptr;
}

ValueType definition_builder_get_value_type(const LoadContext *, const char *heading,
                                            const char *key) {
    const RecordType *type = find_record_type(heading);
    return type ? field_parser_get_value_type(type->fields, key) : VALUE_UNKNOWN;
}

static const RecordType *require_record_type(LoadContext *context, const ParsedRecord *record) {
    const RecordType *type = find_record_type(record->heading);
    if (type)
        return type;
    Buffer patterns = {};
    for (int i = 0; definition_builder_get_type(i); i++)
        buffer_format(&patterns, " %s", definition_builder_get_type(i)->heading_pattern);
    load_context_add_fault(context, record->location, "unknown heading [%s]; known:%s",
                           record->heading, buffer_get_text(&patterns));
    buffer_free(&patterns);
    return nullptr;
}

static void identify_record(LoadContext *context, ParsedRecord *record) {
    const RecordType *type = require_record_type(context, record);
    const char *dot = strrchr(record->heading, '.');
    if (!type || (dot && !token_validate_id(context, record->location, dot + 1)))
        return;
    const ParsedRecord *existing = record_find_by_heading(&context->records, record->heading);
    if (existing != record) {
        load_context_add_fault(context, record->location, "[%s] is already defined at %s:%d",
                               record->heading, existing->location.file, existing->location.line);
        return;
    }
    record->type = type;
    record->id = load_context_retain_block(context, alloc_string(dot ? dot + 1 : ""));
}

static void add_definitions_of_type(LoadContext *context, const RecordType *type) {
    int capacity = 0;
    VEC_EACH (record, context->records)
        capacity += record->type == type;
    VEC_EACH (record, context->records) {
        if (record->type != type)
            continue;
        PendingDefinition pending = {context, record, nullptr, capacity};
        if (type->parent_name) {
            const char *parent_id = strchr(record->heading, '.') + 1;
            parent_id =
                load_context_format_text(context, "%.*s", (int)strcspn(parent_id, "."), parent_id);
            pending.parent = field_parser_find_definition(context, record->location,
                                                          type->parent_name, parent_id);
        }
        if (!type->parent_name || pending.parent)
            record->definition = type->add_definition(pending);
    }
}

static void add_reserved_items(LoadContext *context) {
    Definitions *definitions = &context->world->definitions;
    definitions->items.capacity = ITEM_GOLD + 1;
    VEC_EACH (record, context->records)
        definitions->items.capacity += strncmp(record->heading, "item.", strlen("item.")) == 0;
    definitions->items.items = NEW_ARRAY(ItemDefinition, definitions->items.capacity);
    definitions->items.count = ITEM_GOLD + 1;
    // Not a valid id, so no record can collide with it.
    definitions->items.items[ITEM_UNKNOWN] =
        (ItemDefinition){.id = "(strange)",
                         .index = ITEM_UNKNOWN,
                         .appearance = {'*', COLOUR_PINK, NOTE_STRANGE_OBJECT},
                         .state = ITEM_PLAIN_STATE};
    ItemDefinition *gold = &definitions->items.items[ITEM_GOLD];
    *gold = (ItemDefinition){.id = "gold",
                             .index = ITEM_GOLD,
                             .appearance = {'$', COLOUR_YELLOW, MESSAGE_ID_NONE},
                             .state = ITEM_PLAIN_STATE};
}

static void set_default_level_name(LoadContext *context) {
    MessageId *name = &context->loaded->untitled_name;
    if (*name)
        return;
    *name = translation_register_message(context, "world", "untitled_name");
    translation_add_text(context, "en", *name, "The Dungeon",
                         (SourceFileLocation){context->name, 0});
}

// [item.gold] is optional, but other records must be able to refer to it.
static void add_gold_record(LoadContext *context) {
    if (record_find_by_heading(&context->records, "item.gold"))
        return;
    ParsedRecord gold = {.heading = "item.gold", .location = {context->name, 0}};
    VEC_PUSH(gold.entries, (RecordEntry){"name", "gold", gold.location});
    VEC_PUSH(context->records, gold);
}

void definition_builder_build_all(LoadContext *context) {
    add_gold_record(context);
    add_reserved_items(context);
    VEC_EACH (record, context->records)
        identify_record(context, record);
    for (int i = 0; definition_builder_get_type(i); i++)
        add_definitions_of_type(context, definition_builder_get_type(i));

    VEC_EACH (record, context->records) {
        int previous_fault_count = context->faults.count;
        if (record->definition)
            field_parser_fill_definition(context, record, record->type->fields);
        record->has_fault = !record->definition || context->faults.count > previous_fault_count;
    }
    // A record with an invalid value is not validated, which would only report that value again.
    VEC_EACH (record, context->records) {
        if (!record->has_fault && record->type->validate_record)
            record->type->validate_record(context, record);
    }
    item_records_finish(context);
    validator_check_required_records(context);
    VEC_EACH (record, context->records) {
        if (!record->has_fault && record->type->report_unused_keys)
            record->type->report_unused_keys(context, record);
    }

    set_default_level_name(context);
}

void definition_builder_add_standard_records(LoadContext *context, const TextFile *file) {
    ParsedRecordList standard = {};
    record_parser_read_file(context, file, definition_builder_get_value_type, &standard);
    VEC_EACH (record, standard) {
        if (!record_find_by_heading(&context->records, record->heading)) {
            VEC_PUSH(context->records, *record);
            record->entries = (typeof(record->entries)){};
        }
    }
    record_free_all(&standard);
}
