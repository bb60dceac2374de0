// The part of a session that holds input between its arrival and its execution.
#pragma once

#include "game/api/game.h"
#include "session/core/line_buffer.h"
#include "session/core/prompt_table.h"
#include "terminal/key_decoder.h"

// The delay between typed-ahead lines: slightly longer than the game's minimum action interval.
static constexpr Time LINE_INTERVAL_MS = 35;

typedef struct {
    KeyDecoder decoder;
    Time decoder_deadline_ms; // when an incomplete escape sequence times out, or TIME_NEVER

    // Flood detection.
    Time burst_start_time_ms;
    int burst_key_count;
    Time flood_end_time_ms; // input is discarded until then

    // The type-ahead queue.
    Key *queued_keys; // owned; null if the queue is empty
    int queue_head, queue_length;
    Time next_line_time_ms; // the next line waits until then for the last line's action; 0 if none
    bool has_ended;         // no more input will arrive, and the session has yet to quit

    Prompt prompt; // the one that was opened explicitly; see session_get_active_prompt()
    LineBuffer line;
    bool rejects_typeahead; // keys that arrive before `prompt` is shown were meant for another
    bool is_line_stale;     // the line being submitted was typed before an alarm
    bool is_read_stale;     // so is the rest of the bytes that are being decoded
    bool is_spectator_line; // `line` was begun before spectating was interrupted
    bool has_reported_stale_lines;
} InputState;
