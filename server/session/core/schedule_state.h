// The frame scheduler's state: its queues in the manager, and its nodes in each session.
#pragma once

#include "base/rate_limiter.h"
#include "session/types/session_types.h"

typedef VEC(Session *) SessionList;

// The token buckets that limit observer frames.
typedef struct {
    RateLimiter tokens, reserve_tokens;
} FrameBudget;

typedef struct {
    SessionList ready_sessions; // sessions with work to do now, in order of arrival
    TimerHeap timeouts;         // sessions with an input or login timeout ahead
    TimerHeap observer_timers;  // sessions with a frame that can be delayed
    FrameBudget budget;
} FrameScheduler;

typedef struct {
    bool is_ready; // the session is in FrameScheduler.ready_sessions
    TimerNode timeout_timer, observer_timer;
} ScheduleEntry;
