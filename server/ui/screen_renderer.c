#include "ui/screen_renderer.h"

#include "base/int_math.h"
#include "ui/danger_descriptions.h"
#include "ui/descriptions.h"
#include "ui/map_renderer.h"
#include "ui/menu_builders.h"
#include "ui/status_panel.h"

static constexpr int SIDE_PANEL_MIN_COLUMNS = 70;
static constexpr int SIDE_PANEL_MIN_ROWS = 16;
static constexpr int CONTINUATION_INDENT = 2;
static constexpr int MIN_LOG_ROWS = 3;
static constexpr int MIN_MENU_ROWS = 14;

// From the top: the map and the panel, a separator line with a notice, and the message log.
typedef struct {
    ScreenRect map, panel, log;
    bool has_side_panel;
} ScreenLayout;

static ScreenLayout compute_layout(int columns, int rows, FocusMode focus) {
    int log_rows = focus == FOCUS_LEVEL ? 1 : clamp_int(rows / 5 + 1, MIN_LOG_ROWS, 10);
    int map_rows = rows - log_rows - 1;
    ScreenLayout layout = {.map = {0, 0, columns, map_rows},
                           .log = {0, map_rows + 1, columns, log_rows}};
    if (focus == FOCUS_LEVEL)
        return layout;
    layout.has_side_panel = columns >= SIDE_PANEL_MIN_COLUMNS && rows >= SIDE_PANEL_MIN_ROWS;
    if (layout.has_side_panel) {
        int width = clamp_int(columns / 5 + 8, 24, 36);
        layout.map.width = columns - width - 2;
        layout.panel = (ScreenRect){columns - width, 0, width, map_rows};
    } else {
        layout.map.height -= STATUS_PANEL_COMPACT_HEIGHT;
        layout.panel = (ScreenRect){0, layout.map.height, columns, STATUS_PANEL_COMPACT_HEIGHT};
    }
    return layout;
}

// Redraws only the cells that may have changed, unless the viewport moved. The border beside a side
// panel is part of the map's region.
static void draw_changed_cells(const MapViewport *viewport, const View *view,
                               const ScreenLayout *layout, RegionHashes *hashes) {
    const ExploredMap *map = view->explored_map;
    Bounds live = map_renderer_get_live_bounds(view);
    MapViewport clipped = *viewport;
    ScreenRect region = viewport->box;
    if (region_hash_check_and_store(&hashes->map,
                                    region_hash_compute_map(view, viewport->origin)) &&
        hashes->map_change_count >= map->recent_start_count &&
        hashes->map_change_count <= map->change_count) {
        clipped = map_renderer_clip_viewport(
            viewport, bounds_unite(bounds_unite(hashes->live_bounds, live), map->recent_bounds));
        region.width = layout->has_side_panel ? layout->panel.x : region.width;
        screen_retain_except(viewport->screen, region, clipped.box);
    } else if (layout->has_side_panel) {
        screen_fill_rect(viewport->screen, (ScreenRect){region.width, 0, 1, region.height}, U'│',
                         COLOUR_GREY);
    }
    hashes->live_bounds = live;
    hashes->map_change_count = map->change_count;
    map_renderer_draw_map(&clipped, view);
}

static void draw_map(ScreenBuffer *screen, const ScreenLayout *layout, const View *view,
                     const FrameParameters *frame) {
    ScreenRect box = layout->map;
    Camera *camera = frame->camera;
    MapViewport viewport = {.screen = screen,
                            .box = box,
                            .origin = camera->origin,
                            .is_monochrome = frame->terminal->palette == PALETTE_NONE};
    Point focus = frame->focus == FOCUS_HERO ? view->position : frame->cursor;
    if (camera->layout_hash != view->explored_map->layout_hash || camera->width != box.width ||
        camera->height != box.height)
        map_renderer_centre_viewport(&viewport, view, focus);
    if (frame->focus == FOCUS_HERO)
        map_renderer_follow_hero(&viewport, view);
    else
        map_renderer_follow_cursor(&viewport, view, focus);
    *camera = (Camera){viewport.origin, view->explored_map->layout_hash, box.width, box.height};

    draw_changed_cells(&viewport, view, layout, frame->region_hashes);
    if (frame->focus == FOCUS_LEVEL)
        map_renderer_draw_party(&viewport, view);
    if (frame->focus == FOCUS_AIM)
        map_renderer_draw_aim(&viewport, view, frame->ability, focus);
    map_renderer_set_cursor(&viewport, focus);
}

// Draws `text` wrapped at the bottom of `box`, and shrinks `box` to the rows above it. Returns
// false if the first line did not fit.
static bool draw_text_at_bottom(ScreenBuffer *screen, ScreenRect *box, const char *text,
                                TextAttributes attributes) {
    int line_count = 0;
    for (const char *rest = text; *rest; line_count++)
        utf8_wrap_line(rest, box->width - (line_count ? CONTINUATION_INDENT : 0), &rest);
    box->height -= line_count;
    for (int i = 0; i < line_count; i++) {
        const char *start = text;
        int x = i ? CONTINUATION_INDENT : 0;
        size_t length = utf8_wrap_line(start, box->width - x, &text);
        if (box->height + i >= 0)
            screen_draw_bytes(screen, box->x + x, box->y + box->height + i, start, length,
                              attributes);
    }
    return box->height >= 0;
}

// Leaves a row of a tall `log` for wrap_notice(), and ends a `caption` that needs more with dots.
static void draw_caption(RenderContext *context, ScreenRect *log, const char *caption) {
    int row_count = log->height - (log->height > MIN_LOG_ROWS);
    const char *rest = caption, *last_row = caption;
    for (int i = 0; i < row_count && *rest; i++) {
        last_row = rest;
        utf8_wrap_line(last_row, log->width - (i ? CONTINUATION_INDENT : 0), &rest);
    }
    if (*rest) {
        static const char ellipsis[] = "...";
        size_t length = utf8_wrap_line(
            last_row, log->width - CONTINUATION_INDENT - (int)strlen(ellipsis), &rest);
        context->scratch_text.length = 0;
        buffer_append(&context->scratch_text, caption, (size_t)(last_row - caption) + length);
        buffer_append_text(&context->scratch_text, ellipsis);
        caption = buffer_get_text(&context->scratch_text);
    }
    draw_text_at_bottom(&context->screen, log, caption, COLOUR_WHITE);
}

// Whether `entry` or an older entry is unread and neither CATEGORY_PLAIN nor CATEGORY_GOOD.
static bool has_important_unread(const MessageLog *message_log, MessageLogEntry entry) {
    while (entry.is_unread && (entry.category == CATEGORY_PLAIN || entry.category == CATEGORY_GOOD))
        if (!message_log_get_older(message_log, &entry))
            return false;
    return entry.is_unread;
}

// Returns whether every important unread entry fits in `box`.
static bool draw_messages(RenderContext *context, ScreenRect box, const MessageLog *message_log) {
    for (MessageLogEntry entry = {}; message_log_get_older(message_log, &entry);) {
        TextAttributes attributes = entry.is_unread || entry.category >= CATEGORY_SAY
                                        ? message_log_get_attributes(entry.category)
                                        : COLOUR_GREY;
        if (box.height <= 0 ||
            !draw_text_at_bottom(&context->screen, &box,
                                 menu_format_log_entry(&context->formatter, &entry), attributes))
            return !has_important_unread(message_log, entry);
    }
    return true;
}

static void draw_input_line(RenderContext *context, int y, const FrameParameters *frame) {
    ScreenBuffer *screen = &context->screen;
    int x = screen_draw_text(screen, 0, y, screen->columns * 2 / 3,
                             formatter_format_message(&context->formatter, &frame->prompt),
                             COLOUR_YELLOW | ATTR_BOLD);
    x += frame->prompt.id != LABEL_PROMPT_COMMAND;
    const char *tail = frame->input_text;
    for (int excess = utf8_get_width(tail) - (screen->columns - x - 1); excess > 0 && *tail;)
        excess -= utf8_get_char_width(utf8_decode_next(&tail));
    screen->cursor_x = screen_draw_bytes(screen, x, y, tail, strlen(tail), COLOUR_PLAIN);
    screen->cursor_y = y;
}

typedef struct {
    const char *text;
    TextAttributes attributes;
} Notice;

static Notice choose_notice(MessageFormatter *formatter, const View *view,
                            const FrameParameters *frame, bool has_overflow) {
    static const MessageId key_labels[] = {[FOCUS_LOOK] = LABEL_LOOK_KEYS,
                                           [FOCUS_AIM] = LABEL_AIM_KEYS,
                                           [FOCUS_LEVEL] = LABEL_LEVEL_KEYS};
    if (frame->is_spectating)
        return (Notice){FORMAT_MESSAGE(formatter, LABEL_WATCHING_KEYS, .who.hero_name = view->name),
                        COLOUR_PINK};
    if (frame->focus != FOCUS_HERO && view->is_awaited)
        return (Notice){describe_countdown(formatter, view,
                                           FORMAT_MESSAGE(formatter, key_labels[frame->focus])),
                        COLOUR_YELLOW};
    if (frame->focus != FOCUS_HERO)
        return (Notice){FORMAT_MESSAGE(formatter, key_labels[frame->focus]), COLOUR_TEAL};
    if (frame->is_in_danger && frame->menu_cursor)
        return (Notice){
            describe_countdown(formatter, view, FORMAT_SENTENCE(formatter, LABEL_DANGER)),
            COLOUR_RED | ATTR_REVERSE};
    const char *danger = describe_danger(formatter, view);
    if (*danger && view->presence != ALERT_PAUSED && !view->awaited_names.count)
        return (Notice){describe_countdown(formatter, view, danger), COLOUR_RED | ATTR_BOLD};
    const char *round = describe_round(formatter, view);
    if (*round)
        return (Notice){describe_countdown(formatter, view, round), COLOUR_YELLOW | ATTR_BOLD};
    if (has_overflow)
        return (Notice){FORMAT_MESSAGE(formatter, LABEL_MORE_MESSAGES), COLOUR_YELLOW};
    return (Notice){frame->menu_cursor ? "" : describe_hint(formatter, view->hint, false),
                    COLOUR_CYAN};
}

static void draw_separator(RenderContext *context, const ScreenLayout *layout, Notice notice) {
    ScreenBuffer *screen = &context->screen;
    int y = layout->log.y - 1;
    screen_fill_rect(screen, (ScreenRect){0, y, screen->columns, 1}, U'─', COLOUR_GREY);
    if (layout->has_side_panel)
        screen_draw_char(screen, layout->map.width, y, U'┴', COLOUR_GREY);
    const char *help = FORMAT_MESSAGE(&context->formatter, LABEL_HELP_KEY);
    int help_x = screen->columns - utf8_get_width(help) - 2;
    int width = utf8_get_width(notice.text);
    if (width + 4 < help_x) {
        screen_fill_rect(screen, (ScreenRect){help_x - 1, y, utf8_get_width(help) + 2, 1}, ' ', 0);
        screen_draw_text(screen, help_x, y, screen->columns, help, COLOUR_STONE);
    }
    if (width == 0)
        return;
    int x = width + 3 < screen->columns ? 2 : 0;
    screen_fill_rect(screen, (ScreenRect){x - 1, y, width + 2, 1}, ' ', 0);
    screen_draw_text(screen, x, y, screen->columns, notice.text, notice.attributes);
}

// Continues a notice that is too long for the separator on the first row of the log. Returns the
// part for the separator.
static Notice wrap_notice(RenderContext *context, ScreenRect log, Notice notice) {
    const char *rest = nullptr;
    size_t length = utf8_wrap_line(notice.text, log.width, &rest);
    if (!*rest || log.height <= MIN_LOG_ROWS)
        return notice;
    screen_fill_rect(&context->screen, (ScreenRect){log.x, log.y, log.width, 1}, ' ', 0);
    screen_draw_text(&context->screen, log.x, log.y, log.width, rest, notice.attributes);
    context->scratch_text.length = 0;
    buffer_append(&context->scratch_text, notice.text, length);
    return (Notice){buffer_get_text(&context->scratch_text), notice.attributes};
}

static void draw_log(RenderContext *context, const ScreenLayout *layout, const View *view,
                     const FrameParameters *frame) {
    ScreenRect log = layout->log;
    context->screen.scroll_top = log.y;
    if (frame->prompt.id)
        log.height--;
    if (frame->focus != FOCUS_HERO)
        draw_caption(context, &log, describe_cell(&context->formatter, view, frame->cursor));
    bool has_overflow = !draw_messages(context, log, frame->message_log);
    Notice notice = choose_notice(&context->formatter, view, frame, has_overflow);
    notice = wrap_notice(context, layout->log, notice);
    if (region_hash_check_and_store(&frame->region_hashes->separator,
                                    region_hash_compute_separator(notice.text, notice.attributes)))
        screen_retain_rows(&context->screen, 0, log.y - 1, 1);
    else
        draw_separator(context, layout, notice);
}

// A menu with choices leaves the panel and the log visible, since they show a choice's result.
static void draw_menu(RenderContext *context, ScreenRect map, const View *view,
                      const FrameParameters *frame) {
    ScreenBuffer *screen = &context->screen;
    bool is_confined = frame->is_in_danger || view->is_awaited ||
                       (context->menu.choice_count && map.height >= MIN_MENU_ROWS);
    menu_renderer_draw_menu(
        screen, map, is_confined ? map : (ScreenRect){0, 0, screen->columns, screen->rows},
        &context->menu, FORMAT_MESSAGE(&context->formatter, LABEL_PAGE_KEYS), frame->menu_cursor);
}

static void draw_resize_request(RenderContext *context) {
    ScreenBuffer *screen = &context->screen;
    const char *text =
        FORMAT_MESSAGE(&context->formatter, LABEL_ENLARGE, .n = SCREEN_RENDERER_MIN_COLUMNS,
                       .m = SCREEN_RENDERER_MIN_ROWS);
    for (int y = 0; *text && y < screen->rows; y++) {
        const char *start = text;
        screen_draw_bytes(screen, 0, y, start, utf8_wrap_line(start, screen->columns, &text),
                          COLOUR_YELLOW);
    }
}

void screen_renderer_draw_frame(RenderContext *context, const View *view,
                                const FrameParameters *frame) {
    ScreenBuffer *screen = &context->screen;
    const TerminalCapabilities *terminal = frame->terminal;
    screen_begin_frame(screen, terminal->columns, terminal->rows, !terminal->supports_utf8);
    // Only frames without a menu, prompt or cursor are frequent enough to be worth caching.
    RegionHashes *hashes = frame->region_hashes;
    bool is_too_small =
        screen->columns < SCREEN_RENDERER_MIN_COLUMNS || screen->rows < SCREEN_RENDERER_MIN_ROWS;
    bool is_cacheable =
        !is_too_small && !frame->menu_cursor && !frame->prompt.id && frame->focus == FOCUS_HERO;
    if (!region_hash_check_and_store(
            &hashes->settings,
            region_hash_compute_settings(&context->formatter, screen, is_cacheable)) ||
        !is_cacheable)
        *hashes = (RegionHashes){.settings = hashes->settings};
    if (is_too_small) {
        draw_resize_request(context);
        if (frame->prompt.id)
            draw_input_line(context, screen->rows - 1, frame);
        return;
    }

    ScreenLayout layout = compute_layout(screen->columns, screen->rows, frame->focus);
    draw_map(screen, &layout, view, frame);
    if (layout.has_side_panel)
        status_panel_draw_full(context, layout.panel, view, frame->spectator_names, hashes);
    else if (layout.panel.height)
        status_panel_draw_compact(context, layout.panel, view, frame->spectator_names);
    if (region_hash_check_and_store(
            &hashes->log, region_hash_compute_log(view, frame->message_log,
                                                  describe_danger(&context->formatter, view),
                                                  frame->is_spectating)))
        screen_retain_rows(screen, 0, layout.log.y - 1, layout.log.height + 1);
    else
        draw_log(context, &layout, view, frame);
    if (frame->menu_cursor)
        draw_menu(context, layout.map, view, frame);
    if (frame->prompt.id)
        draw_input_line(context, screen->rows - 1, frame);
}
