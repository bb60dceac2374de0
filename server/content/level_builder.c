#include "content/level_builder.h"

#include <ctype.h>
#include <limits.h>

#include "base/int_math.h"
#include "content/level_cell_parser.h"

static constexpr Symbol BLANK = {" "};

static SourceFileLocation get_row_location(const LevelDraft *draft, const TextLine *row) {
    return (SourceFileLocation){draft->location.file, row->number};
}

bool level_builder_is_comment_block(const LevelDraft *draft) {
    VEC_EACH (row, draft->rows) {
        if (row->text[0] != '#' || strstr(row->text, "#.") || strpbrk(row->text, "@<>"))
            return false;
    }
    return draft->rows.count > 0;
}

static int count_symbols(const char *text) {
    int count = 0;
    for (; *text; text += strlen(legend_read_symbol(text).text))
        count++;
    return count;
}

// Whether `text` is prose, and not a row with an invalid cell. A row has more punctuation than
// letters.
static bool is_prose(const World *world, const LevelDraft *draft, const char *text) {
    int letter_count = 0;
    int punctuation_count = 0;
    bool has_unknown_letter = false;
    for (const char *next = text; *next; next++) {
        unsigned char byte = (unsigned char)*next;
        Symbol symbol = {{*next}};
        bool has_legend = level_draft_find_legend(draft, symbol);
        letter_count += isalpha(byte) && !has_legend;
        punctuation_count += ispunct(byte) || has_legend;
        has_unknown_letter |= level_cell_is_unknown_letter(world, draft, symbol);
    }
    return has_unknown_letter && letter_count > 2 && letter_count > punctuation_count;
}

// Reports the first row that is prose, whose characters would each cause a misleading fault.
static bool check_for_prose(LoadContext *context, const LevelDraft *draft) {
    VEC_EACH (row, draft->rows) {
        if (is_prose(context->world, draft, row->text)) {
            load_context_add_fault(
                context, get_row_location(draft, row),
                "\"%s\" is not a level|DEPTH|NAME header or a row of known cells; a "
                "comment starts with ;",
                row->text);
            return false;
        }
    }
    return true;
}

// Whether the rows form a rectangle without blanks once their indentation is removed.
static bool is_rectangle(const LevelDraft *draft) {
    VEC_EACH (row, draft->rows) {
        if (count_symbols(row->text) != count_symbols(draft->rows.items[0].text) ||
            strpbrk(row->text, TEXT_FILE_BLANKS))
            return false;
    }
    return true;
}

// Pasting often indents a rectangle unevenly, so only other shapes keep their indentation.
static void discard_indentation(LoadContext *context, LevelDraft *draft) {
    const TextLine first = draft->rows.items[0];
    bool is_reported = false;
    VEC_EACH (row, draft->rows) {
        if (row->indent != first.indent && !is_reported) {
            load_context_add_note(
                context, get_row_location(draft, row),
                "this row is indented unlike line %d, but all rows have the same "
                "length, so they are read as a rectangle; to shift a row, start it "
                "with more #",
                first.number);
            is_reported = true;
        }
        row->indent = row->indent_tab_count = 0;
    }
}

// Sets the `indent` of each row to the column of its first cell, and sets the template's size.
static void align_rows(LoadContext *context, LevelDraft *draft) {
    if (is_rectangle(draft))
        discard_indentation(context, draft);
    int common_indent = INT_MAX;
    VEC_EACH (row, draft->rows)
        common_indent = min_int(common_indent, row->indent);
    VEC_EACH (row, draft->rows) {
        row->indent -= common_indent;
        draft->template.width =
            max_int(draft->template.width, row->indent + count_symbols(row->text));
    }
    draft->template.height = draft->rows.count;
}

static bool check_row(LoadContext *context, const LevelDraft *draft, const TextLine *row) {
    SourceFileLocation location = get_row_location(draft, row);
    if (row->indent_tab_count != draft->rows.items[0].indent_tab_count || strchr(row->text, '\t')) {
        load_context_add_fault(
            context, location,
            "a tab leaves the columns of this row unclear; align the grid with spaces");
        return false;
    }
    int column = row->indent + 1;
    for (const char *next = row->text; *next; column++) {
        Symbol symbol = legend_read_symbol(next);
        if (!isprint((unsigned char)*next) && !level_draft_find_legend(draft, symbol)) {
            load_context_add_fault(context, location, "cell %d is not ASCII, and has no legend",
                                   column);
            return false;
        }
        next += strlen(symbol.text);
    }
    return true;
}

// Blanks and words in a row load, but may have been meant as floor and as a comment.
static void report_ambiguous_row(LoadContext *context, const LevelDraft *draft,
                                 const TextLine *row) {
    const char *text = row->text;
    size_t length = strlen(text);
    SourceFileLocation location = get_row_location(draft, row);
    if (text[0] == '#' && isalpha((unsigned char)text[length - 1]) && !strchr(text + 1, '#') &&
        !strchr(text, '.')) {
        load_context_add_note(context, location, "\"%s\" is read as a row; a comment starts with ;",
                              text);
        return;
    }
    if (draft->is_vault || level_draft_find_legend(draft, BLANK))
        return;
    for (const char *blank = strchr(text, ' '); blank; blank = strchr(blank + 1, ' ')) {
        if (!strchr("# ", blank[-1]) || !strchr("# ", blank[1])) {
            load_context_add_note(context, location,
                                  "cell %d is blank, which is solid rock; floor is .",
                                  row->indent + count_symbols(text) - count_symbols(blank) + 1);
            return;
        }
    }
}

// `is_reported` is indexed by a symbol's first byte, and limits each symbol to one fault.
static void parse_row(LoadContext *context, LevelDraft *draft, int y, bool *is_reported) {
    const TextLine *row = &draft->rows.items[y];
    Point cell = {row->indent, y};
    for (const char *next = row->text; *next; cell.x++) {
        Symbol symbol = legend_read_symbol(next);
        unsigned char first_byte = (unsigned char)*next;
        next += strlen(symbol.text);
        if (is_reported[first_byte] ||
            (first_byte == ' ' && !level_draft_find_legend(draft, BLANK)))
            continue;
        const char *error_message = level_cell_parse(context, draft, cell, symbol);
        if (error_message) {
            load_context_add_fault(context, get_row_location(draft, row), "%s in cell %d %s",
                                   symbol.text, cell.x + 1, error_message);
            is_reported[first_byte] = true;
        }
    }
}

// A blank or missing cell is wall in a level, and is not part of a vault.
static void parse_grid(LoadContext *context, LevelDraft *draft) {
    LevelTemplate *template = &draft->template;
    template->tiles = NEW_ARRAY(TileCode, template->width * template->height);
    if (!draft->is_vault)
        memset(template->tiles, WALL_CODE, (size_t)template->width * (size_t)template->height);
    bool is_reported[UCHAR_MAX + 1] = {};
    for (int y = 0; y < template->height; y++) {
        if (!check_row(context, draft, &draft->rows.items[y]))
            continue;
        report_ambiguous_row(context, draft, &draft->rows.items[y]);
        parse_row(context, draft, y, is_reported);
    }
}

static void choose_start_position(LoadContext *context, LevelDraft *draft) {
    LevelTemplate *template = &draft->template;
    int best_score = 0;
    for (int i = 0; i < template->width * template->height; i++) {
        const TileDefinition *tile = &context->world->definitions.tiles[template->tiles[i]];
        int score = tile->is_walkable + (tile->depth_delta < 0);
        if (score > best_score) {
            best_score = score;
            template->start_position = (Point){i % template->width, i / template->width};
        }
    }
    if (best_score == 0)
        load_context_add_fault(context, draft->location, "the level has no walkable cell");
}

bool level_builder_build_grid(LoadContext *context, LevelDraft *draft) {
    const LevelTemplate *template = &draft->template;
    if (draft->rows.count == 0) {
        load_context_add_fault(context, draft->location, "the %s has no grid",
                               level_draft_get_noun(draft));
        return false;
    }
    if (!check_for_prose(context, draft))
        return false;
    align_rows(context, draft);
    if (template->width > LEVEL_MAX_SIDE || template->height > LEVEL_MAX_SIDE) {
        load_context_add_fault(context, draft->location,
                               "the %s is %d by %d; the maximum is %d by %d",
                               level_draft_get_noun(draft), template->width, template->height,
                               LEVEL_MAX_SIDE, LEVEL_MAX_SIDE);
        return false;
    }
    int previous_fault_count = context->faults.count;
    parse_grid(context, draft);
    if (context->faults.count > previous_fault_count)
        return true;
    if (!draft->has_start && !draft->is_vault)
        choose_start_position(context, draft);
    legend_report_unused(context, &draft->legend, draft->location.file);
    return true;
}
