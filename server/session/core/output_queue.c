#include "session/core/output_queue.h"

#include "base/int_math.h"
#include "session/core/frame_scheduler.h"
#include "session/core/session_context.h"

// When this much text awaits a slow reader, later lines are dropped, and the player is told so.
static constexpr size_t MAX_PENDING_BYTES = 16'384;
static constexpr int MIN_LINE_WIDTH = 20;

void output_free(OutputState *output) {
    buffer_free(&output->pending_text);
    screen_diff_invalidate(&output->screen_diff);
    message_log_free(&output->message_log);
}

TerminalCapabilities output_get_terminal(const Session *session) {
    TerminalCapabilities terminal = session->terminal;
    terminal.supports_utf8 = terminal.supports_utf8 && !session->preferences.is_ascii;
    if (session->preferences.is_monochrome)
        terminal.palette = PALETTE_NONE;
    return terminal;
}

bool output_is_full(const OutputState *output) {
    return output->pending_text.length >= MAX_PENDING_BYTES;
}

LinePrinter output_create_printer(const Session *session, Buffer *destination) {
    TerminalCapabilities terminal = output_get_terminal(session);
    bool is_spoken = session_get_style(session) == STYLE_SPOKEN;
    return (LinePrinter){.out = destination,
                         .palette = is_spoken ? PALETTE_NONE : terminal.palette,
                         .is_ascii = !terminal.supports_utf8,
                         .wrap_width =
                             is_spoken ? 0 : max_int(terminal.columns - 1, MIN_LINE_WIDTH)};
}

void output_end_prompt_line(OutputState *output) {
    if (output->is_at_prompt)
        buffer_append_text(&output->pending_text, "\r\n");
    output->is_at_prompt = false;
}

LinePrinter output_begin_text(Session *session) {
    OutputState *output = &session->output;
    if (session_is_full_screen(session) || output_is_full(output)) {
        output->has_dropped_lines |= output_is_full(output);
        session->manager->frame_buffer.length = 0;
        return output_create_printer(session, &session->manager->frame_buffer);
    }
    output_end_prompt_line(output);
    return output_create_printer(session, &output->pending_text);
}

LineRenderer output_begin_report(Session *session, const View *view) {
    session_get_formatter(session);
    return (LineRenderer){.context = &session->manager->render_context,
                          .printer = output_begin_text(session),
                          .view = view,
                          .history = &session->output.last_report,
                          .is_spoken = session_get_style(session) == STYLE_SPOKEN,
                          .is_spectating = session->spectated != nullptr};
}

void output_add_message(Session *session, MessageCategory category, const Message *message) {
    const char *text = formatter_format_sentence(session_get_formatter(session), message);
    if (session_is_logged_in(session))
        message_log_add_entry(&session->output.message_log, category, text);
    if (!session_is_full_screen(session)) {
        LinePrinter printer = output_begin_text(session);
        line_printer_write_line(&printer, text, message_log_get_attributes(category));
    }
    frame_scheduler_request_soon(session);
}

void output_mark_view_changed(Session *session, bool is_own_turn) {
    session->output.has_unreported_turn |= is_own_turn;
    session->output.has_unreported_changes = true;
    frame_scheduler_request_soon(session);
}

void output_echo(Session *session, const char *bytes) {
    OutputState *output = &session->output;
    if (session->terminal.is_character_mode && output->is_at_prompt && !output_is_full(output))
        buffer_append_text(&output->pending_text, bytes);
}
