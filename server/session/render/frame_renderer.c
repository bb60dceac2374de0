#include "session/render/frame_renderer.h"

#include "session/core/frame_scheduler.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"
#include "session/render/gmcp.h"

// Returns the session whose hero the player sees.
static const Session *get_viewed_session(const Session *session) {
    return session->spectated ? session->spectated : session;
}

const View *frame_renderer_build_view(Session *session) {
    if (!session->spectated)
        return session_build_view(session);
    View *view = &session->manager->view;
    game_build_spectator_view(*session->manager->game, session->spectated->hero, view);
    // A map of only the visible cells also loses cells, which a partial redraw would miss.
    if (view->explored_map == view->spectator_map)
        session->output.region_hashes = (RegionHashes){};
    return view;
}

bool frame_renderer_is_blocked(const Session *session) {
    const Session *viewed_session = get_viewed_session(session);
    return session_awaits_commit(session) || session_awaits_commit(viewed_session) ||
           (session_is_logged_in(session) && !viewed_session->hero);
}

// Leaves the prompt as it is if the report is empty.
static void print_report(Session *session, const View *view) {
    OutputState *output = &session->output;
    if (output_is_full(output))
        return;
    bool was_at_prompt = output->is_at_prompt;
    size_t previous_length = output->pending_text.length;
    LineRenderer report = output_begin_report(session, view);
    size_t report_start = output->pending_text.length;
    if (output->has_unreported_turn)
        line_renderer_print_turn(&report);
    else
        line_renderer_print_changes(&report);
    output->has_unreported_turn = output->has_unreported_changes = false;
    if (output->pending_text.length == report_start) {
        output->pending_text.length = previous_length;
        output->is_at_prompt = was_at_prompt;
    }
}

static void print_prompt(Session *session) {
    OutputState *output = &session->output;
    Prompt prompt = session_get_active_prompt(session);
    if (output->is_at_prompt || !prompt || session->account.is_awaiting_response ||
        output_is_full(output))
        return;
    LinePrinter printer = output_begin_text(session);
    line_printer_write_text(
        &printer, FORMAT_MESSAGE(session_get_formatter(session), prompt_get_label(prompt)),
        COLOUR_YELLOW);
    line_printer_write_text(&printer, " ", COLOUR_PLAIN);
    output->is_at_prompt = true;
    if (!prompt_is_secret(prompt))
        output_echo(session, line_buffer_get_text(&session->input.line));
}

void frame_renderer_show_prompt(Session *session) {
    OutputState *output = &session->output;
    if (output->is_at_prompt || session_is_full_screen(session))
        return;
    if (session_is_logged_in(session) &&
        (output->has_unreported_turn || output->has_unreported_changes) &&
        !frame_renderer_is_blocked(session))
        print_report(session, frame_renderer_build_view(session));
    print_prompt(session);
}

// The result must outlast a whole frame, during which the formatter reuses its result slots.
static const char *format_spectator_names(const Session *session) {
    if (!session->spectators.count)
        return "";
    MessageFormatter *formatter = session_get_formatter(session);
    VEC_EACH (spectator, session->spectators)
        formatter_add_to_list(formatter, (*spectator)->account.name);
    Buffer *names = &session->manager->spectator_names;
    names->length = 0;
    buffer_append_text(names, formatter_finish_list(formatter));
    return buffer_get_text(names);
}

static void draw_screen(Session *session, const View *view, Buffer *destination) {
    UiState *ui = &session->ui;
    TerminalCapabilities terminal = output_get_terminal(session);
    Prompt prompt = session_get_active_prompt(session);
    RenderContext *render_context = &session->manager->render_context;
    if (!screen_diff_is_incremental(&session->output.screen_diff, terminal.columns, terminal.rows,
                                    terminal.palette))
        session->output.region_hashes = (RegionHashes){};
    FrameParameters parameters = {
        .terminal = &terminal,
        .region_hashes = &session->output.region_hashes,
        .camera = &session->output.camera,
        .message_log = &session->output.message_log,
        .focus = ui->focus,
        .cursor = ui->cursor,
        .ability = ui->aimed_ability,
        .menu_cursor = ui->menu ? &ui->menu_cursor : nullptr,
        .prompt.id = prompt_get_label(prompt),
        .input_text = prompt_is_secret(prompt) ? "" : line_buffer_get_text(&session->input.line),
        .spectator_names = format_spectator_names(get_viewed_session(session)),
        .is_in_danger = ui->is_alarmed,
        .is_spectating = session->spectated != nullptr};
    session_get_formatter(session); // selects this session's language in the shared context
    screen_renderer_draw_frame(render_context, view, &parameters);
    screen_diff_update(&session->output.screen_diff, &render_context->screen, terminal.palette,
                       destination);
}

// Echo stays off while a password is checked, since some clients stop masking after a few changes.
static bool must_hide_input(const Session *session) {
    return !session->terminal.is_character_mode &&
           (prompt_is_secret(session->input.prompt) ||
            (session->account.is_awaiting_response && session->output.is_input_hidden));
}

static void set_input_hidden(Session *session, bool is_hidden) {
    if (is_hidden != session->output.is_input_hidden)
        session->manager->callbacks.set_input_hidden(session->client, is_hidden);
    session->output.is_input_hidden = is_hidden;
}

void frame_renderer_restore_echo(Session *session) {
    session->output.is_input_hidden = must_hide_input(session);
    session->manager->callbacks.set_input_hidden(session->client, session->output.is_input_hidden);
}

static void send_bytes(Session *session, const Buffer *bytes, bool ends_with_prompt) {
    OutputState *output = &session->output;
    if (bytes->length == 0 && !output->has_buffered_gmcp)
        return;
    session->manager->callbacks.send_output(session->client, bytes->length ? bytes->bytes : "",
                                            bytes->length, ends_with_prompt && bytes->length);
    output->has_buffered_gmcp = false;
    output->last_send_time_ms = session->manager->now_ms;
}

void frame_renderer_send_text(Session *session) {
    OutputState *output = &session->output;
    size_t previous_length = output->pending_text.length;
    bool was_at_prompt = output->is_at_prompt;
    if (output->has_dropped_lines) {
        output_end_prompt_line(output);
        LinePrinter printer = output_create_printer(session, &output->pending_text);
        line_printer_write_line(
            &printer, FORMAT_SENTENCE(session_get_formatter(session), LABEL_SKIPPED), COLOUR_RED);
        output->has_dropped_lines = false;
    }
    print_prompt(session);
    session->input.rejects_typeahead &= !output->is_at_prompt;
    set_input_hidden(session, must_hide_input(session));
    bool is_echo_only = was_at_prompt && session->terminal.is_character_mode && previous_length &&
                        !memchr(output->pending_text.bytes, '\n', output->pending_text.length);
    send_bytes(session, &output->pending_text, output->is_at_prompt && !is_echo_only);
    if (output_is_full(output))
        frame_scheduler_request_soon(session);
    buffer_free(&output->pending_text);
}

static void send_screen(Session *session, const View *view) {
    Buffer *frame = &session->manager->frame_buffer;
    OutputState *output = &session->output;
    output_end_prompt_line(output);
    frame->length = 0;
    buffer_append(frame, output->pending_text.bytes, output->pending_text.length);
    buffer_free(&output->pending_text);
    draw_screen(session, view, frame);
    send_bytes(session, frame, false);
}

void frame_renderer_send_frame(Session *session, const View *view) {
    OutputState *output = &session->output;
    if (!session->spectated)
        gmcp_send_vitals(session, view);
    if (session_is_full_screen(session)) {
        send_screen(session, view);
        return;
    }
    // An auto-action is reported once, when it ends.
    if (session_is_travelling(session, view) && !output_is_full(output)) {
        output->has_unreported_turn = true;
        send_bytes(session, &(Buffer){}, false);
        return;
    }
    if (output->has_unreported_turn || output->has_unreported_changes)
        print_report(session, view);
    frame_renderer_send_text(session);
}

void frame_renderer_send_disconnect(Session *session, const Message *reason) {
    OutputState *output = &session->output;
    if (session_awaits_commit(session))
        output->pending_text.length = 0;
    output_end_prompt_line(output);
    screen_diff_restore_terminal(&output->screen_diff, &output->pending_text);
    LinePrinter printer = output_create_printer(session, &output->pending_text);
    line_printer_write_line(
        &printer, formatter_format_sentence(session_get_formatter(session), reason), COLOUR_PLAIN);
    Buffer *shutdown_reason = &session->manager->shutdown_reason;
    if (shutdown_reason->length > 0 && reason->id >= LABEL_BYE_SHUTDOWN &&
        reason->id <= LABEL_BYE_SHUTDOWN_UNSAVED)
        line_printer_write_line(&printer,
                                FORMAT_SENTENCE(session_get_formatter(session), LABEL_HOST_SAYS,
                                                .text = buffer_get_text(shutdown_reason)),
                                COLOUR_PLAIN);
    if (reason->id != LABEL_BYE_RESTART_WAIT) // the player may go on typing a password
        set_input_hidden(session, false);
    send_bytes(session, &output->pending_text, false);
}
