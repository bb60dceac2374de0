#include "load_test.h"

#include "bot.h"

static constexpr int MAX_CONCURRENT_LOGINS = 32;
// Between the last login and the first key.
static constexpr uint64_t START_DELAY_NS = 300 * NS_PER_MS;

typedef struct {
    const LoadTestSettings *settings;
    BotContext shared;
    Bot *bots;
    int connected_count, logged_in_count, finished_count;
    bool has_failed;
} LoadTest;

// libuv timers have millisecond resolution, and one that fires early would understate the latency.
static uint64_t truncate_to_ms(double nanoseconds) {
    return (uint64_t)(nanoseconds / (double)NS_PER_MS + 0.001) * NS_PER_MS;
}

// Staggers the bots, so that their keys are spread evenly over the interval.
static void start_playing(LoadTest *load_test) {
    const LoadTestSettings *settings = load_test->settings;
    BotContext *shared = &load_test->shared;
    shared->key_interval_ns = truncate_to_ms(1e9 / settings->keys_per_second);
    shared->start_time_ns = truncate_to_ms((double)(uv_hrtime() + START_DELAY_NS));
    shared->end_time_ns = shared->start_time_ns + truncate_to_ms(settings->duration_seconds * 1e9);
    fputs("gloam-bots: all bots are logged in and playing\n", stderr);
    for (int i = 0; i < settings->bot_count; i++)
        bot_start_playing(&load_test->bots[i],
                          shared->start_time_ns + truncate_to_ms((double)shared->key_interval_ns *
                                                                 i / settings->bot_count));
}

static void connect_more_bots(LoadTest *load_test) {
    while (!load_test->has_failed && load_test->connected_count < load_test->settings->bot_count &&
           load_test->connected_count - load_test->logged_in_count < MAX_CONCURRENT_LOGINS) {
        int index = load_test->connected_count++;
        bot_connect(&load_test->bots[index], &load_test->shared, index + 1);
    }
}

static void disconnect_all(LoadTest *load_test) {
    for (int i = 0; i < load_test->connected_count; i++)
        bot_disconnect(&load_test->bots[i]);
}

// No bot disconnects until all have finished, so that disconnections do not delay the last keys.
static void on_finish(void *context) {
    LoadTest *load_test = context;
    if (++load_test->finished_count == load_test->settings->bot_count)
        disconnect_all(load_test);
}

static void on_login(void *context, const Bot *bot, const char *error) {
    LoadTest *load_test = context;
    if (error) {
        fprintf(stderr, "gloam-bots: %s cannot log in: %s\n", bot->name, error);
        load_test->has_failed = true;
        disconnect_all(load_test);
    } else if (++load_test->logged_in_count == load_test->settings->bot_count) {
        start_playing(load_test);
    } else {
        connect_more_bots(load_test);
    }
}

bool load_test_run(const LoadTestSettings *settings) {
    uv_loop_t *loop = uv_default_loop();
    uv_getaddrinfo_t lookup;
    int status = uv_getaddrinfo(loop, &lookup, nullptr, settings->host, settings->port,
                                &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    if (status < 0) {
        fprintf(stderr, "gloam-bots: cannot resolve %s port %s: %s\n", settings->host,
                settings->port, uv_strerror(status));
        return false;
    }

    LoadTest load_test = {.settings = settings,
                          .shared = {.loop = loop,
                                     .server_address = lookup.addrinfo->ai_addr,
                                     .name_prefix = settings->name_prefix,
                                     .password = settings->password,
                                     .chat_percent = settings->chat_percent,
                                     .on_login = on_login,
                                     .on_finish = on_finish,
                                     .callback_context = &load_test},
                          .bots = NEW_ARRAY(Bot, settings->bot_count)};
    connect_more_bots(&load_test);
    uv_run(loop, UV_RUN_DEFAULT);

    Statistics *statistics = &load_test.shared.statistics;
    if (!load_test.has_failed)
        statistics_print(statistics, settings->bot_count, settings->duration_seconds, stdout);
    statistics_free(statistics);
    free(load_test.bots);
    uv_freeaddrinfo(lookup.addrinfo);
    uv_loop_close(loop);
    return !load_test.has_failed && statistics->disconnect_count == 0;
}
