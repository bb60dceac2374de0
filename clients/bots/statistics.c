#include "statistics.h"

#include "base/int_math.h"

static int compare_ints(const void *left, const void *right) {
    return sign_int(*(const int *)left - *(const int *)right);
}

// Uses the nearest-rank method.
static double get_percentile_ms(const LatencySamples *sorted, int percent) {
    int64_t rank = ((int64_t)sorted->count * percent + 99) / 100;
    return sorted->items[rank - 1] / 1000.0;
}

static void print_latencies(const char *label, LatencySamples *samples, FILE *out) {
    fprintf(out, "%-16s%d keys", label, samples->count);
    if (samples->count) {
        VEC_SORT(*samples, compare_ints);
        fprintf(out, ", p50 %.2f ms, p99 %.2f ms, max %.2f ms", get_percentile_ms(samples, 50),
                get_percentile_ms(samples, 99), get_percentile_ms(samples, 100));
    }
    fputc('\n', out);
}

void statistics_print(Statistics *statistics, int bot_count, double seconds, FILE *out) {
    fprintf(out, "bots            %d for %g s, %d disconnected\n", bot_count, seconds,
            statistics->disconnect_count);
    print_latencies("key to frame", &statistics->solo_latencies, out);
    fprintf(out, "unanswered      %d keys, counted above as the slowest\n",
            statistics->timeout_count);
    print_latencies("shared rounds", &statistics->shared_round_latencies, out);
    fprintf(out, "not pressed     %d keys, due while waiting for either of those\n",
            statistics->skipped_key_count);
    fprintf(out, "frames          %.0f a second, %.0f bytes a frame\n",
            (double)statistics->frame_count / seconds,
            statistics->frame_count
                ? (double)statistics->byte_count / (double)statistics->frame_count
                : 0);
}

void statistics_free(Statistics *statistics) {
    VEC_FREE(statistics->solo_latencies);
    VEC_FREE(statistics->shared_round_latencies);
}
