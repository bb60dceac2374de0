#include "content/level_header.h"

#include "base/count_of.h"
#include "content/level_linker.h"
#include "content/token_parser.h"
#include "content/translation_loader.h"
#include "definitions/level_graph.h"

// Parses DEPTH or BRANCH.DEPTH. Returns LEVEL_KEY_NONE after a fault.
static LevelKey parse_key(LoadContext *context, const Directive *directive) {
    const char *text = directive->parts[1];
    const char *dot = strchr(text, '.');
    const char *branch_id =
        dot ? load_context_format_text(context, "%.*s", (int)(dot - text), text) : MAIN_BRANCH_ID;
    int branch_number = 0;
    int depth = 0;
    if (!level_linker_register_branch(context, directive->location, branch_id, &branch_number) ||
        !token_parse_integer(context, directive->location, "a level's DEPTH", dot ? dot + 1 : text,
                             (IntRange){0, LEVEL_MAX_DEPTH}, &depth))
        return LEVEL_KEY_NONE;
    return level_key_make(branch_number, depth);
}

void level_header_parse_level(LoadContext *context, LevelDraft *draft, const Directive *directive) {
    static const char *const languages[] = {"bg", "en", "de", "es"};
    static constexpr int FIRST_NAME_INDEX = 2;
    static constexpr int ENGLISH_NAME_INDEX = FIRST_NAME_INDEX + 1;
    bool has_single_name = directive->count == FIRST_NAME_INDEX + 1;
    if (!has_single_name &&
        (directive->count < ENGLISH_NAME_INDEX + 2 || directive->count > DIRECTIVE_MAX_PARTS ||
         !*directive->parts[ENGLISH_NAME_INDEX]))
        load_context_add_fault(
            context, directive->location,
            "expected level|DEPTH|NAME or level|DEPTH|BULGARIAN|ENGLISH|GERMAN|SPANISH");
    draft->template.key = parse_key(context, directive);
    if (draft->template.key == LEVEL_KEY_NONE)
        return;

    const char *heading = load_context_format_text(
        context, "level.%s", level_linker_format_id(context, draft->template.key));
    draft->template.name = translation_register_message(context, heading, "name");
    for (int i = 0; i < COUNT_OF(languages); i++) {
        const char *name = directive->parts[FIRST_NAME_INDEX + i];
        if (*name)
            translation_add_text(context, has_single_name ? "en" : languages[i],
                                 draft->template.name, name, directive->location);
    }
}

// Returns null after a fault.
static const char *parse_id(LoadContext *context, const Directive *directive) {
    const char *id = load_context_copy_lowercase(context, directive->parts[1]);
    if (directive->count != 2)
        load_context_add_fault(context, directive->location, "expected %s|ID", directive->parts[0]);
    else if (token_validate_id(context, directive->location, id))
        return load_context_retain_block(context, alloc_string(id));
    return nullptr;
}

void level_header_parse_vault(LoadContext *context, LevelDraft *draft, const Directive *directive) {
    draft->is_vault = true;
    draft->template.id = parse_id(context, directive);
}

void level_header_parse_id(LoadContext *context, LevelDraft *draft, const Directive *directive) {
    const char *id = parse_id(context, directive);
    if (id && draft->template.id)
        load_context_add_fault(context, directive->location, "the level already has the id %s",
                               draft->template.id);
    else if (id && !id[strspn(id, "0123456789")])
        load_context_add_fault(context, directive->location,
                               "a level's id cannot be a number, which would be read as a depth");
    else
        draft->template.id = id;
}

static bool check_distinct(LoadContext *context, const LevelDraft *draft,
                           const LevelTemplate *other) {
    const LevelTemplate *template = &draft->template;
    bool has_same_key = !draft->is_vault && other->key == template->key;
    if (!has_same_key && (!other->id || !template->id || strcmp(other->id, template->id) != 0))
        return true;
    SourceFileLocation header = source_location_find_level(context->world, other);
    load_context_add_fault(context, draft->location, "the %s at %s:%d already has %s %s",
                           level_draft_get_noun(draft), header.file, header.line,
                           has_same_key ? "depth" : "the id",
                           has_same_key ? level_linker_format_id(context, other->key) : other->id);
    return false;
}

bool level_header_check_unique(LoadContext *context, const LevelDraft *draft) {
    const World *world = context->world;
    int count = draft->is_vault ? world->vaults.count : world->levels.count;
    for (int i = 0; i < count; i++)
        if (!check_distinct(context, draft,
                            draft->is_vault ? &world->vaults.items[i].grid
                                            : &world->levels.items[i]))
            return false;
    return true;
}
