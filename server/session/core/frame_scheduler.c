#include "session/core/frame_scheduler.h"

#include "base/int_math.h"

// Observer frames, which respond to no input, are coalesced to 15 a second.
static constexpr Time OBSERVER_FRAME_INTERVAL_MS = 66;

// They also wait for a token, so that they never delay responses to input, which consume tokens
// but never wait for one. The buckets count time in ticks, because a millisecond refills several.
static constexpr int64_t TICKS_PER_MS = 16;
// 16 frames a millisecond cost about half a core. The overdraft is also limited to `burst`.
static constexpr RateLimit FRAME_LIMIT = {.interval = TICKS_PER_MS / 16, .burst = 64};
// While input consumes every token, 2 frames a millisecond that are this overdue are still sent.
static constexpr Time STARVATION_TIMEOUT_MS = 1000;
static constexpr RateLimit RESERVE_LIMIT = {.interval = TICKS_PER_MS / 2, .burst = 2};

void frame_scheduler_free(FrameScheduler *scheduler) {
    VEC_FREE(scheduler->ready_sessions);
    VEC_FREE(scheduler->timeouts);
    VEC_FREE(scheduler->observer_timers);
}

static Time get_work_deadline(const Session *session) {
    const InputState *input = &session->input;
    if (session->output.frame_deadline_ms == 0)
        return 0;
    Time deadline_ms = min_int64(input->decoder_deadline_ms, session->account.login_deadline_ms);
    bool awaits_next_line = (input->queued_keys || input->has_ended) && input->next_line_time_ms;
    return awaits_next_line ? min_int64(deadline_ms, input->next_line_time_ms) : deadline_ms;
}

static void cancel_timers(Session *session) {
    timer_heap_schedule(&session->manager->scheduler.timeouts, &session->schedule.timeout_timer,
                        TIME_NEVER);
    timer_heap_schedule(&session->manager->scheduler.observer_timers,
                        &session->schedule.observer_timer, TIME_NEVER);
}

void frame_scheduler_update(Session *session) {
    SessionManager *manager = session->manager;
    if (session->schedule.is_ready)
        return;
    Time deadline_ms = get_work_deadline(session);
    if (session_is_closed(session)) {
        cancel_timers(session);
    } else if (deadline_ms <= manager->now_ms) {
        session->schedule.is_ready = true;
        VEC_PUSH(manager->scheduler.ready_sessions, session);
    } else {
        timer_heap_schedule(&manager->scheduler.timeouts, &session->schedule.timeout_timer,
                            deadline_ms);
        timer_heap_schedule(&manager->scheduler.observer_timers, &session->schedule.observer_timer,
                            session->output.frame_deadline_ms);
    }
}

void frame_scheduler_remove(Session *session) {
    cancel_timers(session);
    if (session->schedule.is_ready)
        VEC_REMOVE_VALUE(session->manager->scheduler.ready_sessions, session);
}

void frame_scheduler_request_now(Session *session) {
    session->output.frame_deadline_ms = 0;
    frame_scheduler_update(session);
}

void frame_scheduler_request_by(Session *session, Time deadline_ms) {
    if (deadline_ms >= session->output.frame_deadline_ms)
        return;
    session->output.frame_deadline_ms = deadline_ms;
    if (!session->schedule.is_ready && !session_is_closed(session))
        timer_heap_schedule(&session->manager->scheduler.observer_timers,
                            &session->schedule.observer_timer, deadline_ms);
}

void frame_scheduler_request_soon(Session *session) {
    frame_scheduler_request_by(session,
                               session->output.last_send_time_ms + OBSERVER_FRAME_INTERVAL_MS);
}

static bool try_consume_token(FrameBudget *budget, Time overdue_ms, int64_t now_ticks) {
    bool is_allowed = rate_limiter_has_token(budget->tokens, FRAME_LIMIT, now_ticks) ||
                      (overdue_ms >= STARVATION_TIMEOUT_MS &&
                       rate_limiter_try_consume(&budget->reserve_tokens, RESERVE_LIMIT, now_ticks));
    if (is_allowed)
        rate_limiter_consume(&budget->tokens, FRAME_LIMIT, 1, now_ticks);
    return is_allowed;
}

void frame_scheduler_collect_ready(FrameScheduler *scheduler, Time now_ms) {
    while (timer_heap_get_next_deadline(&scheduler->timeouts) <= now_ms) {
        Session *session = timer_heap_peek_owner(&scheduler->timeouts);
        timer_heap_schedule(&scheduler->timeouts, &session->schedule.timeout_timer, TIME_NEVER);
        frame_scheduler_update(session);
    }
    FrameBudget *budget = &scheduler->budget;
    int64_t now_ticks = now_ms * TICKS_PER_MS;
    rate_limiter_cap_used(&budget->tokens, FRAME_LIMIT, 2 * FRAME_LIMIT.burst, now_ticks);
    int urgent_count = scheduler->ready_sessions.count;
    while (timer_heap_get_next_deadline(&scheduler->observer_timers) <= now_ms &&
           try_consume_token(budget,
                             now_ms - timer_heap_get_next_deadline(&scheduler->observer_timers),
                             now_ticks)) {
        Session *session = timer_heap_peek_owner(&scheduler->observer_timers);
        timer_heap_schedule(&scheduler->observer_timers, &session->schedule.observer_timer,
                            TIME_NEVER);
        frame_scheduler_request_now(session);
    }
    rate_limiter_consume(&budget->tokens, FRAME_LIMIT, urgent_count, now_ticks);
}

Time frame_scheduler_get_next_deadline(const FrameScheduler *scheduler, Time now_ms) {
    if (scheduler->ready_sessions.count)
        return now_ms;
    bool has_token =
        rate_limiter_has_token(scheduler->budget.tokens, FRAME_LIMIT, now_ms * TICKS_PER_MS);
    Time next_token_time_ms = has_token ? now_ms : now_ms + 1;
    Time deadline_ms = min_int64(
        timer_heap_get_next_deadline(&scheduler->timeouts),
        max_int64(timer_heap_get_next_deadline(&scheduler->observer_timers), next_token_time_ms));
    return max_int64(deadline_ms, now_ms);
}
