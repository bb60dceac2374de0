#include "content/level_parser.h"

#include <strings.h>

#include "base/count_of.h"
#include "content/field_parser.h"
#include "content/level_builder.h"
#include "content/level_header.h"
#include "content/vault_builder.h"

static constexpr int MAX_GRIDS = 5000;

static void parse_quest(LoadContext *context, LevelDraft *draft, const Directive *directive) {
    const Quest *quest =
        field_parser_find_definition(context, directive->location, "quest", directive->parts[1]);
    if (draft->template.quest && draft->template.quest != quest)
        load_context_add_problem(context, directive->location,
                                 "a level starts one quest, so this line replaces quest|%s",
                                 draft->template.quest->id);
    draft->template.quest = quest;
}

static void report_unknown_directive(LoadContext *context, const LevelDraft *draft,
                                     SourceFileLocation location) {
    load_context_add_fault(context, location,
                           "a line with | is level|..., vault|ID, legend|..., %s, or a row if | "
                           "has a legend",
                           draft->is_vault ? "option|fixed"
                                           : "id|ID, quest|ID, option|misty, option|daylit");
}

static bool is_option(const Directive *directive, const char *name) {
    return directive->count == 2 && directive_has_word(directive, 0, "option") &&
           directive_has_word(directive, 1, name);
}

static void parse_directive(LoadContext *context, LevelDraft *draft, const Directive *directive) {
    bool is_level = !draft->is_vault;
    if (directive_has_word(directive, 0, "legend"))
        legend_parse_line(context, &draft->legend, directive);
    else if (is_level && directive_has_word(directive, 0, "id"))
        level_header_parse_id(context, draft, directive);
    else if (is_level && directive_has_word(directive, 0, "quest") && directive->count == 2)
        parse_quest(context, draft, directive);
    else if (is_level && is_option(directive, "misty"))
        draft->template.is_misty = true;
    else if (is_level && is_option(directive, "daylit"))
        draft->template.has_daylight = true;
    else if (!is_level && is_option(directive, "fixed"))
        draft->is_fixed = true;
    else
        report_unknown_directive(context, draft, directive->location);
}

// Moves the template of `draft` into the world.
static void store_grid(LoadContext *context, LevelDraft *draft) {
    LevelTemplate *template = &draft->template;
    int *lines = load_context_retain_block(context, NEW_ARRAY(int, draft->rows.count));
    for (int y = 0; y < draft->rows.count; y++)
        lines[y] = draft->rows.items[y].number;
    LevelLocation location = {template->tiles,
                              load_context_retain_location(context, draft->location), lines};
    VEC_PUSH(context->loaded->level_locations, location);
    for (int i = 0; i < draft->stairs_references.count; i++) {
        draft->stairs_references.items[i].stairs = &template->linked_stairs.items[i];
        VEC_PUSH(context->stairs_references, draft->stairs_references.items[i]);
    }
    level_template_build_index(template, context->world->definitions.tiles);
    if (draft->is_vault) {
        VEC_PUSH(context->world->vaults, vault_builder_build(context, draft));
    } else {
        template->depth = level_key_get_depth(template->key);
        VEC_PUSH(context->world->levels, *template);
    }
}

static void add_grid(LoadContext *context, LevelDraft *draft) {
    bool is_identified =
        draft->is_vault ? draft->template.id != nullptr : draft->template.key != LEVEL_KEY_NONE;
    // Only a file's first level may go without a header.
    if (!draft->has_header && !is_identified)
        load_context_add_fault(context, draft->location,
                               "after end, a level starts with level|DEPTH|NAME");
    else if (context->loaded->level_locations.count == MAX_GRIDS)
        load_context_add_fault(context, draft->location,
                               "a world has at most %d levels and vaults in its files", MAX_GRIDS);
    else if (level_builder_build_grid(context, draft) && is_identified &&
             level_header_check_unique(context, draft))
        store_grid(context, draft);
    else
        level_template_free(&draft->template);
}

// A line with a | or a leading ; is a row only if that symbol has a legend, which may follow it.
static void discard_false_rows(LoadContext *context, LevelDraft *draft) {
    int kept_count = 0;
    VEC_EACH (row, draft->rows) {
        if (row->text[0] == ';' && !level_draft_find_legend(draft, (Symbol){";"}))
            continue;
        if (strchr(row->text, '|') && !level_draft_find_legend(draft, (Symbol){"|"}))
            report_unknown_directive(context, draft,
                                     (SourceFileLocation){draft->location.file, row->number});
        else
            draft->rows.items[kept_count++] = *row;
    }
    draft->rows.count = kept_count;
}

// Whether `draft` is the legend lines that precede the first header of a file.
static bool is_shared_legend(const LevelDraft *draft) {
    const LevelTemplate *template = &draft->template;
    return !draft->has_header && template->key != LEVEL_KEY_NONE && draft->legend.count > 0 &&
           !template->id && !template->quest && !template->is_misty && !template->has_daylight &&
           (draft->rows.count == 0 || level_builder_is_comment_block(draft));
}

static void finish_draft(LoadContext *context, LevelDraft *draft, bool is_before_header) {
    if (!draft->is_open)
        return;
    discard_false_rows(context, draft);
    bool is_between_levels =
        !draft->has_header && (is_before_header || draft->template.key == LEVEL_KEY_NONE);
    if (is_before_header && is_shared_legend(draft)) {
        *draft->shared_legend = draft->legend;
        draft->legend = (Legend){};
    } else if (!is_between_levels || !level_builder_is_comment_block(draft)) {
        add_grid(context, draft);
    }
    VEC_FREE(draft->rows);
    VEC_FREE(draft->legend);
    VEC_FREE(draft->stairs_references);
    draft->is_open = false;
}

static void open_draft(LoadContext *context, LevelDraft *draft, SourceFileLocation location,
                       bool has_header) {
    bool is_first = !draft->location.line;
    *draft = (LevelDraft){.is_open = true,
                          .has_header = has_header,
                          .location = location,
                          .template = {.key = is_first && !has_header ? 1 : LEVEL_KEY_NONE,
                                       .name = context->loaded->untitled_name},
                          .shared_legend = draft->shared_legend};
}

// The type of a line decides where its comment starts.
static ValueType get_line_type(const char *text) {
    static const struct {
        const char *keyword;
        ValueType type;
    } directives[] = {{"level", VALUE_TEXT}, {"vault", VALUE_TOKENS},  {"legend", VALUE_TOKENS},
                      {"id", VALUE_TOKENS},  {"option", VALUE_TOKENS}, {"quest", VALUE_TOKENS},
                      {"end", VALUE_TOKENS}};
    // A directive that is commented out, as in "#option|misty", has the type of that directive.
    if (text[0] == '#' && strchr(text, '|'))
        text += strspn(text, "# \t");
    size_t length = strcspn(text, "| \t");
    for (int i = 0; i < COUNT_OF(directives); i++) {
        if (length == strlen(directives[i].keyword) &&
            strncasecmp(text, directives[i].keyword, length) == 0)
            return directives[i].type;
    }
    return VALUE_GRID;
}

static void parse_line(LoadContext *context, LevelDraft *draft, const TextFile *file,
                       const TextLine *line) {
    ValueType type = get_line_type(line->text);
    bool may_be_row =
        draft->is_open && line->text[0] == ';' && !strpbrk(line->text, TEXT_FILE_BLANKS);
    if (!may_be_row && syntax_is_blank_or_comment(line->text, type))
        return;
    syntax_strip_comment(file, line->number, line->text, type);
    SourceFileLocation location = {file->path, line->number};
    bool is_row =
        type == VALUE_GRID || (!strchr(line->text, '|') && strcasecmp(line->text, "end") != 0);
    Directive directive = is_row ? (Directive){} : directive_split(line->text, location);
    bool is_level_header = !is_row && directive_has_word(&directive, 0, "level");
    bool is_header = is_level_header || (!is_row && directive_has_word(&directive, 0, "vault"));
    if (is_header)
        finish_draft(context, draft, true);
    if (!draft->is_open)
        open_draft(context, draft, location, is_header);

    if (is_row)
        VEC_PUSH(draft->rows, *line);
    else if (is_level_header)
        level_header_parse_level(context, draft, &directive);
    else if (is_header)
        level_header_parse_vault(context, draft, &directive);
    else if (directive_has_word(&directive, 0, "end") && directive.count == 1)
        finish_draft(context, draft, false);
    else
        parse_directive(context, draft, &directive);
}

static void parse_file(LoadContext *context, const TextFile *file) {
    Legend shared_legend = {};
    LevelDraft draft = {.shared_legend = &shared_legend};
    int previous_fault_count = context->faults.count;
    VEC_EACH (line, file->lines)
        parse_line(context, &draft, file, line);
    finish_draft(context, &draft, false);
    if (context->faults.count == previous_fault_count)
        legend_report_unused(context, &shared_legend, file->path);
    VEC_FREE(shared_legend);
}

static int compare_keys(const void *a, const void *b) {
    return ((const LevelTemplate *)a)->key - ((const LevelTemplate *)b)->key;
}

void level_parser_read_files(LoadContext *context, const SourceFileList *sources) {
    VEC_EACH (source, *sources)
        if (source->type == SOURCE_LEVELS)
            parse_file(context, &source->file);
    VEC_SORT(context->world->levels, compare_keys);
}
