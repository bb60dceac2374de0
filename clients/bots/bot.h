// One bot: a telnet connection that logs in and then sends keys on a schedule.
#pragma once

#include <uv.h>

#include "statistics.h"
#include "strategy.h"
#include "telnet/client.h"

static constexpr uint64_t NS_PER_MS = 1'000'000;

typedef struct Bot Bot;

// The settings, callbacks and results that all bots share. Times are on uv_hrtime()'s clock.
typedef struct {
    uv_loop_t *loop;
    const struct sockaddr *server_address;
    const char *name_prefix, *password;
    uint64_t key_interval_ns, start_time_ns, end_time_ns;
    int chat_percent;
    Statistics statistics;
    // Called once per bot. `error` is null if it logged in, and is valid only during the call.
    void (*on_login)(void *context, const Bot *bot, const char *error);
    // Called once per bot_start_playing(), after the bot's last key or its disconnection.
    void (*on_finish)(void *context);
    void *callback_context;
    char read_buffer[64 * 1024];
} BotContext;

struct Bot {
    BotContext *shared;
    char name[32];
    uv_tcp_t socket;
    uv_connect_t connect_request;
    uv_timer_t timer;
    TelnetClient telnet;
    Buffer output;
    TerminalEmulator emulator;
    Strategy strategy;
    enum { BOT_UNUSED, BOT_LOGGING_IN, BOT_READY, BOT_PLAYING, BOT_FINISHED, BOT_CLOSED } state;
    int prompt_count;
    uint64_t key_time_ns; // of the outstanding key, or else of the next
    bool is_awaiting_response, is_in_shared_round;
};

// `bot` must be zeroed, and must not move until the loop ends.
void bot_connect(Bot *bot, BotContext *shared, int number);
// Sends keys from `first_key_time_ns` until the context's `end_time_ns`.
void bot_start_playing(Bot *bot, uint64_t first_key_time_ns);
void bot_disconnect(Bot *bot);
