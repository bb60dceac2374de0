#include "ui/menu_renderer.h"

#include "base/int_math.h"

static constexpr int PADDING = 2; // the frame and a space
static constexpr int COLUMN_GAP = 2;
static constexpr int MIN_BOX_WIDTH = 44;
static constexpr int MAX_TEXT_WIDTH = 64; // a longer row is wrapped, and does not widen the box
static constexpr int MAX_BOX_WIDTH = 100;
static constexpr int MAX_LABEL_WIDTH = 22;
static constexpr int MIN_UNCOVERED_WIDTH = 12;
static constexpr int RIGHT_MARGIN =
    1; // for terminals that draw the frame's characters two columns wide
static constexpr int MAX_FOOTER_LINES = 4; // for the description, and again for the footer

// Lines are counted from the top of the menu, and only those inside `box` are drawn. With a box of
// height 0, it only counts lines.
typedef struct {
    ScreenBuffer *screen;
    ScreenRect box;
    int scroll_offset, line_index;
    int label_width;
} MenuWriter;

static void write_span(const MenuWriter *writer, int x, const char *text, size_t length,
                       TextAttributes attributes) {
    int y = writer->line_index - writer->scroll_offset;
    if (y >= 0 && y < writer->box.height)
        screen_draw_bytes(writer->screen, writer->box.x + x, writer->box.y + y, text, length,
                          attributes);
}

static void write_wrapped(MenuWriter *writer, int x, const char *text, TextAttributes attributes) {
    while (*text) {
        const char *start = text;
        write_span(writer, x, start, utf8_wrap_line(start, writer->box.width - x, &text),
                   attributes);
        writer->line_index++;
    }
}

static void write_row(MenuWriter *writer, MenuRow row, bool is_selected) {
    int x = *row.label ? writer->label_width + COLUMN_GAP : 0;
    write_span(writer, 0, row.label, utf8_fit_prefix(row.label, writer->box.width), COLOUR_YELLOW);
    writer->line_index += utf8_get_width(row.label) > writer->label_width;

    int detail_x = writer->box.width - utf8_get_width(row.detail);
    bool is_detail_inline = x + utf8_get_width(row.text) + COLUMN_GAP <= detail_x;
    if (is_detail_inline)
        write_span(writer, detail_x, row.detail, strlen(row.detail), COLOUR_STONE);
    write_wrapped(writer, x, row.text,
                  is_selected ? row.attributes | ATTR_REVERSE : row.attributes);
    writer->line_index += !*row.text;
    if (!is_detail_inline)
        write_wrapped(writer, x + COLUMN_GAP, row.detail, COLOUR_STONE);
}

typedef struct {
    int label_width, line_count, description_line_count, footer_line_count;
    int selected_row_index, selected_first_line, selected_end_line;
} MenuMetrics;

static int count_lines(const char *text, int width) {
    MenuWriter writer = {.box.width = width};
    write_wrapped(&writer, 0, text, COLOUR_PLAIN);
    return min_int(writer.line_index, MAX_FOOTER_LINES);
}

static int get_label_width(const MenuModel *menu, int limit) {
    int label_width = 0;
    for (int i = 0; i < menu->rows.count; i++) {
        int width = utf8_get_width(menu_get_row(menu, i).label);
        label_width = width <= limit ? max_int(label_width, width) : label_width;
    }
    return label_width;
}

static int get_preferred_width(const MenuModel *menu) {
    int label_width = get_label_width(menu, MAX_LABEL_WIDTH) + COLUMN_GAP;
    int width = max_int(MIN_BOX_WIDTH, utf8_get_width(menu_get_title(menu)) + COLUMN_GAP);
    for (int i = 0; i < menu->rows.count; i++) {
        MenuRow row = menu_get_row(menu, i);
        int wrapped_width = min_int(utf8_get_width(row.text), MAX_TEXT_WIDTH);
        width =
            max_int(width, label_width + wrapped_width + COLUMN_GAP + utf8_get_width(row.detail));
    }
    return min_int(width + 2 * PADDING, MAX_BOX_WIDTH);
}

static MenuMetrics measure_menu(const MenuModel *menu, const char *footer, int outer_width,
                                int selected_index) {
    int width = outer_width - 2 * PADDING;
    MenuWriter writer = {.box.width = width,
                         .label_width = get_label_width(menu, min_int(MAX_LABEL_WIDTH, width / 3))};
    MenuMetrics metrics = {.label_width = writer.label_width,
                           .footer_line_count = count_lines(footer, width),
                           .selected_row_index = -1};
    for (int i = 0; i < menu->rows.count; i++) {
        MenuRow row = menu_get_row(menu, i);
        int first = writer.line_index;
        write_row(&writer, row, false);
        metrics.description_line_count =
            max_int(metrics.description_line_count, count_lines(row.description, width));
        if (row.is_choice && selected_index-- == 0) {
            metrics.selected_row_index = i;
            metrics.selected_first_line = first;
            metrics.selected_end_line = writer.line_index;
        }
    }
    metrics.line_count = writer.line_index;
    return metrics;
}

// The height below the rows: a separator, the description and the footer.
static int get_bottom_height(const MenuMetrics *metrics) {
    return 1 + metrics->description_line_count + metrics->footer_line_count;
}

static int get_total_height(const MenuMetrics *metrics) {
    return 2 + metrics->line_count + get_bottom_height(metrics);
}

static void draw_frame(ScreenBuffer *screen, ScreenRect box, const char *title) {
    int right = box.x + box.width - 1;
    int bottom = box.y + box.height - 1;
    screen_fill_rect(screen, (ScreenRect){right + 1, box.y, RIGHT_MARGIN, box.height}, ' ', 0);
    screen_fill_rect(screen, box, U'─', COLOUR_BROWN);
    screen_fill_rect(screen, (ScreenRect){box.x, box.y + 1, box.width, box.height - 2}, U'│',
                     COLOUR_BROWN);
    screen_fill_rect(screen, (ScreenRect){box.x + 1, box.y + 1, box.width - 2, box.height - 2}, ' ',
                     0);
    screen_draw_char(screen, box.x, box.y, U'╭', COLOUR_BROWN);
    screen_draw_char(screen, right, box.y, U'╮', COLOUR_BROWN);
    screen_draw_char(screen, box.x, bottom, U'╰', COLOUR_BROWN);
    screen_draw_char(screen, right, bottom, U'╯', COLOUR_BROWN);
    screen_draw_char(screen, box.x + PADDING, box.y, ' ', 0);
    int end = screen_draw_text(screen, box.x + PADDING + 1, box.y, right - PADDING, title,
                               COLOUR_YELLOW | ATTR_BOLD);
    screen_draw_char(screen, end, box.y, ' ', 0);
}

static void scroll_into_view(MenuCursor *cursor, const MenuMetrics *metrics) {
    if (metrics->selected_row_index >= 0) {
        int top = cursor->selected_index ? metrics->selected_first_line : 0;
        cursor->scroll_offset = max_int(min_int(cursor->scroll_offset, top),
                                        metrics->selected_end_line - cursor->visible_line_count);
    }
    cursor->scroll_offset = clamp_int(cursor->scroll_offset, 0,
                                      max_int(metrics->line_count - cursor->visible_line_count, 0));
}

static void draw_body(MenuWriter *writer, const MenuModel *menu, const MenuMetrics *metrics) {
    ScreenBuffer *screen = writer->screen;
    ScreenRect box = writer->box;
    for (int i = 0; i < menu->rows.count; i++)
        write_row(writer, menu_get_row(menu, i), i == metrics->selected_row_index);
    if (writer->scroll_offset > 0)
        screen_draw_char(screen, box.x + box.width + 1, box.y, U'↑', COLOUR_YELLOW);
    if (writer->scroll_offset + box.height < metrics->line_count)
        screen_draw_char(screen, box.x + box.width + 1, box.y + box.height - 1, U'↓',
                         COLOUR_YELLOW);
    screen->cursor_x = box.x - 1;
    screen->cursor_y = box.y + max_int(metrics->selected_first_line - writer->scroll_offset, 0);
}

static void draw_bottom(ScreenBuffer *screen, ScreenRect body, const char *description,
                        const char *footer, const MenuMetrics *metrics) {
    MenuWriter writer = {.screen = screen, .box = {body.x, body.y + body.height, body.width, 1}};
    screen_fill_rect(screen, writer.box, U'─', COLOUR_GREY);
    writer.box.y++;
    writer.box.height = metrics->description_line_count;
    write_wrapped(&writer, 0, description, COLOUR_PLAIN);
    writer.box.height += metrics->footer_line_count;
    writer.line_index = metrics->description_line_count;
    write_wrapped(&writer, 0, footer, COLOUR_TEAL);
}

// Uses all of `area` if only thin, distracting strips of the screen would remain beside the box.
static int fit_width(ScreenRect area, int preferred_width) {
    return preferred_width + MIN_UNCOVERED_WIDTH > area.width ? area.width - RIGHT_MARGIN
                                                              : preferred_width;
}

void menu_renderer_draw_menu(ScreenBuffer *screen, ScreenRect preferred_area,
                             ScreenRect maximum_area, const MenuModel *menu,
                             const char *default_footer, MenuCursor *cursor) {
    cursor->selected_index = min_int(cursor->selected_index, max_int(menu->choice_count - 1, 0));
    const char *footer = *menu_get_footer(menu) ? menu_get_footer(menu) : default_footer;
    int preferred_width = get_preferred_width(menu);
    ScreenRect area = preferred_area;
    MenuMetrics metrics =
        measure_menu(menu, footer, fit_width(area, preferred_width), cursor->selected_index);
    if (get_total_height(&metrics) > area.height) {
        area = maximum_area;
        metrics =
            measure_menu(menu, footer, fit_width(area, preferred_width), cursor->selected_index);
    }
    if (get_bottom_height(&metrics) > area.height / 2) {
        metrics.description_line_count = 0;
        metrics.footer_line_count = 1;
    }

    ScreenRect box = {.width = fit_width(area, preferred_width),
                      .height = min_int(get_total_height(&metrics), area.height)};
    box.x = area.x + (area.width - box.width) / 2;
    box.y = area.y + (area.height - box.height) / 2;
    draw_frame(screen, box, menu_get_title(menu));

    cursor->visible_line_count = box.height - 2 - get_bottom_height(&metrics);
    scroll_into_view(cursor, &metrics);
    ScreenRect body = {box.x + PADDING, box.y + 1, box.width - 2 * PADDING,
                       cursor->visible_line_count};
    draw_body(&(MenuWriter){screen, body, cursor->scroll_offset, 0, metrics.label_width}, menu,
              &metrics);
    const char *description = metrics.selected_row_index >= 0
                                  ? menu_get_row(menu, metrics.selected_row_index).description
                                  : "";
    draw_bottom(screen, body, description, footer, &metrics);
}
