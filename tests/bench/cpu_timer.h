// The calling thread's CPU time, which other processes affect less than wall-clock time.
#pragma once

#include <time.h>

static inline double cpu_timer_read_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}
