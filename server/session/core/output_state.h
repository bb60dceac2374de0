// The part of a session that records what the client shows, and what it has yet to be sent.
#pragma once

#include "game/api/game.h"
#include "terminal/screen_diff.h"
#include "ui/line_mode_renderer.h"
#include "ui/screen_renderer.h"

// The values of GMCP's Char.Vitals.
typedef struct {
    int health, max_health, mana, max_mana, rank, experience, gold;
} GmcpVitals;

typedef struct {
    Time frame_deadline_ms; // 0 if the next frame is urgent; TIME_NEVER if none is scheduled
    Time last_send_time_ms; // of the last frame that had any bytes
    bool has_skipped_frame; // a frame was skipped because the connection was congested
    MessageLog message_log;

    // Line mode and the login.
    Buffer pending_text;         // text not yet sent
    bool has_dropped_lines;      // lines were dropped because `pending_text` was full
    bool is_at_prompt;           // the last thing printed was the prompt
    bool is_input_hidden;        // the client has been told not to echo
    bool has_unreported_turn;    // the hero has acted, so the next report is a full one
    bool has_unreported_changes; // the view has changed since the last report
    LineHistory last_report;

    // Full screen.
    ScreenDiff screen_diff;
    Camera camera;
    RegionHashes region_hashes;

    // GMCP.
    bool has_buffered_gmcp; // a message is buffered until the next send
    GmcpVitals sent_vitals; // zeroed if none has been sent since GMCP was enabled
} OutputState;
