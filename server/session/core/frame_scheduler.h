// Decides which sessions a flush serves. An idle session is in no queue and costs nothing.
#pragma once

#include "session/core/session_state.h"

void frame_scheduler_free(FrameScheduler *scheduler);
// Moves the sessions whose deadlines have passed to `ready_sessions`, within the frame budget.
void frame_scheduler_collect_ready(FrameScheduler *scheduler, Time now_ms);
// Returns when a session next has work, which is never before `now_ms`, or TIME_NEVER.
Time frame_scheduler_get_next_deadline(const FrameScheduler *scheduler, Time now_ms);

// Call after changing any of a session's deadlines.
void frame_scheduler_update(Session *session);
// Call before freeing a session.
void frame_scheduler_remove(Session *session);
// Requests a frame at the next flush.
void frame_scheduler_request_now(Session *session);
// Requests a frame that may be delayed and coalesced with others, as for what an observer sees.
void frame_scheduler_request_soon(Session *session);
// The same, at about `deadline_ms`.
void frame_scheduler_request_by(Session *session, Time deadline_ms);
