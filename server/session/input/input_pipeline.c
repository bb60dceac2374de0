#include "session/input/input_pipeline.h"

#include "session/commands/key_dispatch.h"
#include "session/core/frame_scheduler.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"
#include "session/input/line_editor.h"
#include "session/render/frame_renderer.h"

// More keys than this in one window are a flood, unless they are a single line for a prompt.
static constexpr int MAX_BURST_KEYS = 400;
static constexpr Time BURST_WINDOW_MS = 100;
// A flood ends after this long without input.
static constexpr Time FLOOD_QUIET_MS = 500;
// Overflowing the queue counts as a flood.
static constexpr int MAX_QUEUED_KEYS = LINE_BUFFER_CAPACITY + MAX_BURST_KEYS;

// Flags that are combined with a Key.
static constexpr Key PASTED_FLAG = 1 << 30; // from a bracketed paste
static constexpr Key STALE_FLAG = 1 << 29;  // typed before an alarm or a death was shown

static void clear_queue(InputState *input) {
    if (input->queued_keys)
        explicit_bzero(input->queued_keys, (size_t)input->queue_length * sizeof(Key));
    free(input->queued_keys);
    input->queued_keys = nullptr;
    input->queue_head = input->queue_length = 0;
}

void input_free(InputState *input) {
    clear_queue(input);
    line_buffer_clear(&input->line);
}

static void open_interrupted_prompt(Session *session) {
    line_buffer_clear(&session->input.line);
    account_state_wipe_secrets(&session->account);
    output_end_prompt_line(&session->output);
    session->input.prompt = PROMPT_INTERRUPTED;
    session->input.rejects_typeahead = false;
}

void input_interrupt(Session *session) {
    clear_queue(&session->input);
    open_interrupted_prompt(session);
}

// In line mode the next line waits for the last line's action, so that its names are matched
// against the view that results.
static void delay_next_line(Session *session) {
    if (session_is_logged_in(session) && !session_is_full_screen(session))
        session->input.next_line_time_ms = session->manager->now_ms + LINE_INTERVAL_MS;
}

static void interrupt_auto_action(Session *session, bool is_text_entry) {
    session->navigation.is_following_trail = false;
    session_send_command(session, (Command){.type = COMMAND_NO_OP, .is_text_entry = is_text_entry});
}

static void dispatch_key(Session *session, Key flagged_key) {
    if (!session_is_active(session))
        return;
    InputState *input = &session->input;
    Key key = flagged_key & ~(PASTED_FLAG | STALE_FLAG);
    bool is_pasted = flagged_key & PASTED_FLAG, is_stale = flagged_key & STALE_FLAG;
    session->has_sent_command = false;
    if (input->rejects_typeahead)
        open_interrupted_prompt(session);
    bool was_at_prompt = session_get_active_prompt(session) != PROMPT_NONE;
    if (!session_is_full_screen(session)) {
        interrupt_auto_action(session, key != KEY_ENTER || input->line.length > 0);
        frame_renderer_show_prompt(session);
    }
    if (key == KEY_CONTROL('L') && !is_pasted) {
        screen_diff_invalidate(&session->output.screen_diff);
    } else if (session_get_active_prompt(session)) {
        if (flagged_key == KEY_ENTER) // first, so that an alarm which the line causes sees it
            delay_next_line(session);
        input->is_line_stale = is_stale || input->is_spectator_line;
        line_editor_handle_key(session, key, is_pasted);
        input->is_line_stale = false;
        input->is_spectator_line &= input->line.length > 0;
    } else if (!is_pasted) {
        key_dispatch_handle_key(session, key, is_stale);
    }
    if (!session->has_sent_command)
        interrupt_auto_action(session, was_at_prompt || input->prompt);
}

static bool must_queue_keys(const Session *session) {
    return session->account.is_awaiting_response || session_awaits_commit(session) ||
           session->manager->now_ms < session->input.next_line_time_ms;
}

static void run_queued_keys(Session *session) {
    InputState *input = &session->input;
    while (input->queue_head < input->queue_length && !must_queue_keys(session))
        dispatch_key(session, input->queued_keys[input->queue_head++]);
    if (input->queue_head == input->queue_length)
        clear_queue(input);
}

static void begin_flood(Session *session) {
    InputState *input = &session->input;
    input->flood_end_time_ms = session->manager->now_ms + FLOOD_QUIET_MS;
    input_free(input);
    // The player may go on typing for the prompt, whose text is now incomplete.
    if (session_is_logged_in(session) && input->prompt && !prompt_is_secret(input->prompt))
        open_interrupted_prompt(session);
    session_send_command(session, (Command){.type = COMMAND_CANCEL});
    OUTPUT_ERROR(session, LABEL_FLOOD);
}

static void enqueue_key(InputState *input, Key key) {
    if (!input->queued_keys)
        input->queued_keys = NEW_ARRAY(Key, MAX_QUEUED_KEYS);
    input->queued_keys[input->queue_length++] = key;
}

static void accept_key(Session *session, Key key) {
    InputState *input = &session->input;
    if (session->manager->now_ms < input->flood_end_time_ms)
        return;
    if (!input->queued_keys && !must_queue_keys(session))
        dispatch_key(session, key);
    else if (input->queue_length == MAX_QUEUED_KEYS)
        begin_flood(session);
    else
        enqueue_key(input, input->is_read_stale || session_awaits_commit(session) ? key | STALE_FLAG
                                                                                  : key);
}

// Examines a whole read before any of it runs.
static bool is_flood(const Session *session, const char *bytes, size_t length) {
    const InputState *input = &session->input;
    if (length * MAX_KEYS_PER_BYTE + (size_t)input->burst_key_count <= MAX_BURST_KEYS)
        return false;
    KeyDecoder decoder = input->decoder;
    int count = input->burst_key_count;
    bool is_single_line = session_get_active_prompt(session) != PROMPT_NONE;
    bool has_line_ended = false;
    for (size_t i = 0; i < length; i++) {
        Key keys[MAX_KEYS_PER_BYTE];
        int key_count = key_decoder_feed_byte(&decoder, (uint8_t)bytes[i], keys);
        if (key_count == 0 || decoder.is_pasting)
            continue;
        is_single_line = is_single_line && !has_line_ended;
        has_line_ended = keys[key_count - 1] == KEY_ENTER;
        count += key_count;
        if (count > (is_single_line ? MAX_QUEUED_KEYS : MAX_BURST_KEYS))
            return true;
    }
    return false;
}

static void update_decoder_deadline(Session *session) {
    int timeout_ms = key_decoder_get_timeout_ms(&session->input.decoder);
    session->input.decoder_deadline_ms =
        timeout_ms ? session->manager->now_ms + timeout_ms : TIME_NEVER;
}

static void check_decoder_timeout(Session *session) {
    if (session->manager->now_ms < session->input.decoder_deadline_ms)
        return;
    Key key = key_decoder_flush(&session->input.decoder);
    update_decoder_deadline(session);
    if (key) {
        accept_key(session, key);
        frame_scheduler_request_now(session);
    }
}

void input_receive(Session *session, const char *bytes, size_t length) {
    InputState *input = &session->input;
    Time now_ms = session->manager->now_ms;
    input->is_read_stale = false;
    check_decoder_timeout(session);
    if (now_ms >= input->burst_start_time_ms + BURST_WINDOW_MS) {
        input->burst_start_time_ms = now_ms;
        input->burst_key_count = 0;
        if (input->queued_keys) // a new key must stop the auto-action that the queue waits for
            interrupt_auto_action(session, session->navigation.is_following_companion);
    }
    if (now_ms < input->flood_end_time_ms)
        input->flood_end_time_ms = now_ms + FLOOD_QUIET_MS;
    else if (is_flood(session, bytes, length))
        begin_flood(session);

    for (size_t i = 0; i < length; i++) {
        Key keys[MAX_KEYS_PER_BYTE];
        int count = key_decoder_feed_byte(&input->decoder, (uint8_t)bytes[i], keys);
        for (int k = 0; k < count; k++) {
            input->burst_key_count +=
                !input->decoder.is_pasting && input->burst_key_count <= MAX_QUEUED_KEYS;
            accept_key(session, input->decoder.is_pasting ? keys[k] | PASTED_FLAG : keys[k]);
        }
    }
    run_queued_keys(session);
    update_decoder_deadline(session);
}

static bool is_travelling(const Session *session) {
    return session->hero && session_is_travelling(session, session_build_view(session));
}

void input_resume(Session *session) {
    InputState *input = &session->input;
    check_decoder_timeout(session);
    if (session->manager->now_ms >= input->next_line_time_ms)
        input->next_line_time_ms = 0;
    if (!input->queued_keys || must_queue_keys(session))
        return;
    if (is_travelling(session)) {
        delay_next_line(session);
        return;
    }
    run_queued_keys(session);
    frame_scheduler_request_now(session);
}

void input_mark_stale(InputState *input) {
    input->has_reported_stale_lines = false;
    input->is_read_stale = true;
    for (int i = input->queue_head; i < input->queue_length; i++)
        input->queued_keys[i] |= STALE_FLAG;
}

static void serialize_line(TaggedRecord *record, LineBuffer *line) {
    const char *text = record_serialize_text(record, 1, line->text);
    while (record_is_reading(record) && *text)
        line_buffer_append(line, utf8_decode_next(&text));
    record_serialize_bool(record, 2, &line->has_overflowed);
}

void input_serialize(TaggedRecord *record, InputState *input) {
    serialize_line(record, &input->line);
    RECORD_SERIALIZE_ENUM(record, 3, &input->prompt, PROMPT_COUNT - 1);
    record_serialize_bool(record, 4, &input->rejects_typeahead);
    for (int i = input->queue_head;
         i < MAX_QUEUED_KEYS && record_enter(record, 5, i < input->queue_length); i++) {
        if (record_is_reading(record))
            enqueue_key(input, KEY_NONE);
        record_serialize_int(record, 1, &input->queued_keys[i], 0, INT32_MAX);
        record_leave(record);
    }
    RECORD_SERIALIZE_NESTED(record, 6, key_decoder_serialize, &input->decoder);
}

void input_quit_if_finished(Session *session) {
    InputState *input = &session->input;
    if (!input->has_ended || input->queued_keys || must_queue_keys(session) ||
        !session_is_active(session) || session->output.has_skipped_frame ||
        session_awaits_commit(session))
        return;
    if (is_travelling(session))
        return;
    input->has_ended = false;
    if (session->hero)
        session_send_command(session, (Command){.type = COMMAND_QUIT});
    else
        session_request_close(session, LABEL_BYE);
}
