#include "bot.h"

#include "base/int_math.h"

static constexpr uint64_t LOGIN_TIMEOUT_MS = 30'000;
// Twice the default timeout of a shared round.
static constexpr uint64_t RESPONSE_TIMEOUT_MS = 3000;
static constexpr int MAX_PROMPT_COUNT = 8;

static void on_closed(uv_handle_t *handle) {
    Bot *bot = handle->data;
    buffer_free(&bot->output);
}

void bot_disconnect(Bot *bot) {
    if (bot->state == BOT_UNUSED || bot->state == BOT_CLOSED)
        return;
    bot->state = BOT_CLOSED;
    uv_close((uv_handle_t *)&bot->timer, nullptr);
    uv_close((uv_handle_t *)&bot->socket, on_closed);
}

static void finish_playing(Bot *bot) {
    if (bot->state != BOT_PLAYING)
        return;
    bot->state = BOT_FINISHED;
    uv_timer_stop(&bot->timer);
    bot->shared->on_finish(bot->shared->callback_context);
}

static void handle_error(Bot *bot, const char *error) {
    if (bot->state == BOT_CLOSED)
        return;
    bool was_logged_in = bot->state != BOT_LOGGING_IN;
    finish_playing(bot);
    bot_disconnect(bot);
    if (was_logged_in)
        bot->shared->statistics.disconnect_count++;
    else
        bot->shared->on_login(bot->shared->callback_context, bot, error);
}

// Only one key is outstanding at a time, so a short write means that the connection has failed.
static void flush_output(Bot *bot) {
    uv_buf_t buffer = {.base = bot->output.bytes, .len = bot->output.length};
    bot->output.length = 0;
    if (buffer.len && uv_try_write((uv_stream_t *)&bot->socket, &buffer, 1) != (int)buffer.len)
        handle_error(bot, "cannot write to the socket");
}

static void queue_line(Bot *bot, const char *text) {
    telnet_append_data(&bot->output, text, strlen(text));
    telnet_append_data(&bot->output, "\r\n", 2);
}

// Returns null if the screen shows no prompt.
static const char *get_prompt_response(const Bot *bot) {
    if (emulator_has_prompt(&bot->emulator, "Name:"))
        return bot->name;
    if (emulator_has_prompt(&bot->emulator, "assword:"))
        return bot->shared->password;
    return emulator_has_prompt(&bot->emulator, ":") ? "" : nullptr;
}

// Returns the row above the prompt if it says why a new password was rejected, or else null. The
// server owns the rules, and they apply only to sign-up: an older account may have a shorter one.
static const char *find_password_rejection(const TerminalEmulator *emulator) {
    static constexpr char PREFIX[] = "A password ";
    const char *row = emulator->rows[max_int(emulator->cursor.y - 1, 0)];
    return strncmp(row, PREFIX, strlen(PREFIX)) == 0 ? row : nullptr;
}

static void report_password_rejection(Bot *bot, const char *row) {
    int length = EMULATOR_COLUMNS;
    while (row[length - 1] == ' ')
        length--;
    Buffer error = {};
    buffer_format(&error, "the server rejected --password: %.*s", length, row);
    handle_error(bot, buffer_get_text(&error));
    buffer_free(&error);
}

static void continue_login(Bot *bot) {
    const char *response = get_prompt_response(bot);
    const char *rejection = find_password_rejection(&bot->emulator);
    if (strategy_is_cursor_on_hero(&bot->emulator)) {
        bot->state = BOT_READY;
        uv_timer_stop(&bot->timer);
        bot->shared->on_login(bot->shared->callback_context, bot, nullptr);
    } else if (response && rejection) {
        report_password_rejection(bot, rejection);
    } else if (response && ++bot->prompt_count > MAX_PROMPT_COUNT) {
        handle_error(bot, "the server rejected the name or --password");
    } else if (response) {
        queue_line(bot, response);
    }
}

static void on_key_due(uv_timer_t *timer);

static void schedule_next_key(Bot *bot) {
    uint64_t now_ms = uv_now(bot->shared->loop), due_ms = bot->key_time_ns / NS_PER_MS;
    if (bot->key_time_ns >= bot->shared->end_time_ns)
        finish_playing(bot);
    else
        uv_timer_start(&bot->timer, on_key_due, due_ms > now_ms ? due_ms - now_ms : 0, 0);
}

// Keys that became due during a slow response are sent late, and that delay counts as latency. Keys
// are skipped only after a shared round or a timeout, which do not measure the server's speed.
static void record_key_latency(Bot *bot, bool has_response) {
    BotContext *shared = bot->shared;
    uint64_t now_ns = uv_hrtime();
    LatencySamples *samples = bot->is_in_shared_round ? &shared->statistics.shared_round_latencies
                                                      : &shared->statistics.solo_latencies;
    VEC_PUSH(*samples, (int)((now_ns - bot->key_time_ns) / 1000));
    shared->statistics.timeout_count += !has_response;
    bot->is_awaiting_response = false;
    bot->key_time_ns += shared->key_interval_ns;
    while ((bot->is_in_shared_round || !has_response) && bot->key_time_ns < now_ns &&
           bot->key_time_ns < shared->end_time_ns) {
        bot->key_time_ns += shared->key_interval_ns;
        shared->statistics.skipped_key_count++;
    }
    schedule_next_key(bot);
}

static void on_response_timeout(uv_timer_t *timer) {
    record_key_latency(timer->data, false);
}

static void on_key_due(uv_timer_t *timer) {
    Bot *bot = timer->data;
    if (strategy_is_cursor_on_hero(&bot->emulator) &&
        rng_roll_percent(&bot->strategy.rng, bot->shared->chat_percent))
        queue_line(bot, "tIs anyone else down here?");
    char key = strategy_choose_key(&bot->strategy, &bot->emulator);
    telnet_append_data(&bot->output, &key, 1);
    bot->is_awaiting_response = true;
    bot->is_in_shared_round = strategy_is_round_waiting(&bot->emulator);
    uv_timer_start(timer, on_response_timeout, RESPONSE_TIMEOUT_MS, 0);
    flush_output(bot);
}

// Frames that arrive in one read count as one.
static void handle_frame(Bot *bot, size_t byte_count) {
    BotContext *shared = bot->shared;
    uint64_t now_ns = uv_hrtime();
    if (now_ns >= shared->start_time_ns && now_ns < shared->end_time_ns) {
        shared->statistics.byte_count += (int64_t)byte_count;
        shared->statistics.frame_count += strategy_is_cursor_on_hero(&bot->emulator);
    }
    if (!bot->is_awaiting_response)
        return;
    if (strategy_detect_response(&bot->strategy, &bot->emulator))
        record_key_latency(bot, true);
    else
        bot->is_in_shared_round |= strategy_is_round_waiting(&bot->emulator);
}

static void on_allocate(uv_handle_t *handle, size_t, uv_buf_t *buffer) {
    BotContext *shared = ((Bot *)handle->data)->shared;
    *buffer = uv_buf_init(shared->read_buffer, sizeof shared->read_buffer);
}

static void on_read(uv_stream_t *socket, ssize_t length, const uv_buf_t *buffer) {
    Bot *bot = socket->data;
    if (length < 0) {
        handle_error(bot, length == UV_EOF ? "the server closed the connection"
                                           : uv_strerror((int)length));
        return;
    }
    size_t data_length =
        telnet_client_receive(&bot->telnet, buffer->base, (size_t)length, &bot->output);
    emulator_process_output(&bot->emulator, buffer->base, data_length);
    if (data_length && bot->state == BOT_LOGGING_IN)
        continue_login(bot);
    else if (data_length && bot->state == BOT_PLAYING)
        handle_frame(bot, (size_t)length);
    flush_output(bot);
}

static void on_connected(uv_connect_t *request, int status) {
    Bot *bot = request->handle->data;
    if (status < 0)
        handle_error(bot, uv_strerror(status));
    else
        uv_read_start(request->handle, on_allocate, on_read);
}

static void on_login_timeout(uv_timer_t *timer) {
    handle_error(timer->data, "login timed out after 30 s");
}

void bot_connect(Bot *bot, BotContext *shared, int number) {
    bot->shared = shared;
    bot->state = BOT_LOGGING_IN;
    bot->telnet = telnet_client_new("xterm-256color", EMULATOR_COLUMNS, EMULATOR_ROWS);
    bot->strategy.rng.state = (uint64_t)number;
    bot->socket.data = bot->timer.data = bot;
    snprintf(bot->name, sizeof bot->name, "%s%d", shared->name_prefix, number);
    emulator_clear_screen(&bot->emulator);

    uv_timer_init(shared->loop, &bot->timer);
    uv_timer_start(&bot->timer, on_login_timeout, LOGIN_TIMEOUT_MS, 0);
    uv_tcp_init(shared->loop, &bot->socket);
    uv_tcp_nodelay(&bot->socket, true);
    int status =
        uv_tcp_connect(&bot->connect_request, &bot->socket, shared->server_address, on_connected);
    if (status < 0)
        handle_error(bot, uv_strerror(status));
}

void bot_start_playing(Bot *bot, uint64_t first_key_time_ns) {
    if (bot->state != BOT_READY) {
        bot->shared->on_finish(bot->shared->callback_context);
        return;
    }
    bot->state = BOT_PLAYING;
    bot->key_time_ns = first_key_time_ns;
    schedule_next_key(bot);
}
