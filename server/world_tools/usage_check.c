#include "world_tools/usage_check.h"

#include <strings.h>

#include "base/count_of.h"
#include "content/record_index.h"
#include "content/world_loader.h"
#include "world_tools/fact_table.h"

typedef enum { USE_CREATED, USE_TESTED } UseType;

static bool does_create_operand(const Effect *effect) {
    return effect->type != EFFECT_CURE && effect->type != EFFECT_CLEAR &&
           effect->type != EFFECT_STEAL && effect->type != EFFECT_TAKE &&
           effect->type != EFFECT_RECHARGE && effect->type != EFFECT_REFUEL &&
           effect->type != EFFECT_ENCHANT;
}

static void add_use(FactTable *uses, UseType type, const void *definition) {
    fact_table_raise(uses, (FactKey){type, .subject = definition}, 1);
}

static bool has_use(const FactTable *uses, UseType type, const void *definition) {
    return fact_table_get(uses, (FactKey){type, .subject = definition});
}

static void add_tested(FactTable *uses, ConditionList conditions) {
    VEC_EACH (condition, conditions)
        add_use(uses, USE_TESTED, condition->operand.definition);
}

// The caller frees the result.
static FactTable collect_uses(RecordIndex records) {
    FactTable uses = {};
    VEC_EACH (record, records) {
        VEC_EACH (value, record->values) {
            add_use(&uses, USE_CREATED, value->referenced_definition);
            add_tested(&uses, value->conditions);
            VEC_EACH (effect, value->effects) {
                add_tested(&uses, effect->conditions);
                if (does_create_operand(effect))
                    add_use(&uses, USE_CREATED, effect->operand.definition);
            }
        }
    }
    return uses;
}

// Every world has the records of this file, whether or not it uses them.
static bool is_standard(const IndexedRecord *record) {
    const char *slash = strrchr(record->location.file, '/');
    return strcmp(slash ? slash + 1 : record->location.file, "standard.ini") == 0;
}

void usage_check_world(const World *world, ProblemReport *report) {
    static const struct {
        const char *type_name;
        UseType use;
        const char *problem;
    } rules[] = {
        {"flag", USE_CREATED, "no effect sets it"},
        {"flag", USE_TESTED, "no condition tests it"},
        {"message", USE_CREATED, "no effect shows it"},
        {"status", USE_CREATED, "nothing applies it"},
        {"field", USE_CREATED, "nothing creates it"},
        {"damage", USE_CREATED, "no effect deals this type of damage"},
    };
    RecordIndex records = record_index_get_all(world);
    FactTable uses = collect_uses(records);
    VEC_EACH (record, records)
        for (int i = 0; i < COUNT_OF(rules) && !is_standard(record); i++)
            if (record_index_has_type(record, rules[i].type_name) &&
                !has_use(&uses, rules[i].use, record->definition))
                problem_report_add(report, record->location, "[%s]: %s", record->heading,
                                   rules[i].problem);
    fact_table_free(&uses);
}

static bool is_in_grid(const LevelTemplate *grid, const void *definition) {
    VEC_EACH (spawn, grid->spawns)
        if (spawn->npc == definition || spawn->monster == definition ||
            (spawn->item && item_get_base(spawn->item) == definition))
            return true;
    return grid->quest == definition;
}

static bool does_create_definition(const Effect *effect, const void *definition) {
    if (effect->type == EFFECT_GIVE || effect->type == EFFECT_DROP)
        return item_get_base(effect->operand.item) == definition;
    return does_create_operand(effect) && effect->operand.definition == definition;
}

bool usage_is_placed(const World *world, const void *definition) {
    VEC_EACH (template, world->levels)
        if (is_in_grid(template, definition))
            return true;
    VEC_EACH (vault, world->vaults)
        if (is_in_grid(&vault->grid, definition) && world_is_used_by_region(world, vault))
            return true;
    RecordIndex records = record_index_get_all(world);
    VEC_EACH (record, records)
        VEC_EACH (value, record->values)
            VEC_EACH (effect, value->effects)
                if (does_create_definition(effect, definition))
                    return true;
    return world_is_used_by_region(world, definition);
}

static bool has_heading(const World *world, const char *heading) {
    RecordIndex records = record_index_get_all(world);
    VEC_EACH (record, records)
        if (strcmp(record->heading, heading) == 0)
            return true;
    return false;
}

static void add_grid_tiles(FactTable *uses, const World *world, const LevelTemplate *grid) {
    for (int i = 0; i < grid->width * grid->height; i++)
        add_use(uses, USE_CREATED, &world->definitions.tiles[grid->tiles[i]]);
}

static void add_palette_tiles(FactTable *uses, const World *world, const RegionPalette *palette) {
    const TileList *lists[] = {&palette->doors,       &palette->secrets, &palette->stairs_up,
                               &palette->stairs_down, &palette->water,   &palette->shallows,
                               &palette->swamps,      &palette->lights};
    for (int i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (code, *lists[i])
            add_use(uses, USE_CREATED, &world->definitions.tiles[*code]);
}

void usage_list_unplaced(const World *world, Buffer *notes) {
    World *builtin = world_loader_load_path(nullptr, notes);
    RecordIndex records = record_index_get_all(world);
    FactTable uses = {};
    VEC_EACH (template, world->levels)
        add_grid_tiles(&uses, world, template);
    VEC_EACH (vault, world->vaults)
        add_grid_tiles(&uses, world, &vault->grid);
    VEC_EACH (region, world->regions)
        add_palette_tiles(&uses, world, &region->palette);
    VEC_EACH (record, records) {
        bool is_placeable =
            record_index_has_type(record, "tile") || record_index_has_type(record, "item") ||
            record_index_has_type(record, "monster") || record_index_has_type(record, "person");
        if (is_placeable && !record->is_named && !has_use(&uses, USE_CREATED, record->definition) &&
            !has_heading(builtin, record->heading) && !usage_is_placed(world, record->definition))
            buffer_format(notes, "note: %s:%d: [%s]: no level, vault, region or record uses it\n",
                          record->location.file, record->location.line, record->heading);
    }
    world_loader_free_world(builtin);
    fact_table_free(&uses);
}

static bool is_same_marker(const char *name, const char *marker) {
    return name && strcasecmp(name, marker) == 0;
}

bool usage_is_marker_remote(const World *world, const char *marker) {
    VEC_EACH (quest, world->quests)
        VEC_EACH (stage, quest->stages)
            if (is_same_marker(stage->marker, marker))
                return false;
    bool is_named = false;
    VEC_EACH (trigger, world->triggers)
        is_named |= trigger->event == TRIGGER_ON_ARRIVE && is_same_marker(trigger->marker, marker);
    RecordIndex records = record_index_get_all(world);
    VEC_EACH (record, records)
        VEC_EACH (value, record->values)
            VEC_EACH (effect, value->effects)
                is_named |= is_same_marker(effect->marker, marker);
    return is_named;
}
