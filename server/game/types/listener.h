// The callbacks through which the game notifies a hero's player.
#pragma once

#include "definitions/message.h"

// Why a hero's view changed, in increasing order of redraw priority.
typedef enum {
    VIEW_CHANGE_NONE,
    VIEW_CHANGE_OBSERVED,   // the hero only observed the change
    VIEW_CHANGE_URGENT,     // the hero was displaced, or a round has begun that waits for the hero
    VIEW_CHANGE_OWN_ACTION, // the hero's own command, or the end of the hero's round
} ViewChange;

typedef enum {
    DETACH_TAKEN_OVER, // by another login
    DETACH_QUIT,
    DETACH_QUIT_IN_ENCOUNTER, // the hero stays in a shared encounter for DISCONNECT_GRACE_MS
} DetachReason;

static constexpr int DISCONNECT_GRACE_MS = 10'000;

// These are called in the middle of a step, so they must not call back into the game. `context` is
// the pointer that was passed with the listener.
typedef struct {
    // `message` is borrowed for the call.
    void (*on_message)(void *context, const Message *message);
    void (*on_view_changed)(void *context, ViewChange change);
    // The hero took damage, or a monster came into view. Queued actions have been discarded.
    void (*on_interrupted)(void *context);
    // Precedes every message about the death, which must not be shown until it is committed.
    void (*on_death)(void *context);
    // The player no longer controls the hero, and must drop its pointer.
    void (*on_detached)(void *context, DetachReason reason);
} GameListener;
