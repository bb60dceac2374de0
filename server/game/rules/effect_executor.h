// Runs lists of effects, whatever their source.
#pragma once

#include "game/state/effect_context.h"
#include "game/state/game_state.h"

// An effect may start further lists: a push onto a trap, a death, a trigger. A chain that exceeds
// either limit is cut off, and the hero concerned is told.
static constexpr int EFFECT_MAX_DEPTH = 12;
static constexpr int EFFECT_MAX_CHAINED_LISTS = 500;

// An ability runs some of its effects for each creature that it hits, and the rest once.
typedef enum { EFFECTS_ALL, EFFECTS_PER_VICTIM, EFFECTS_ONCE } EffectSelection;

// Any creature may die, move or leave the level. Effects on a creature stop once it is defeated.
void effect_run_selection(Game *game, const EffectContext *context, EffectList effects,
                          EffectSelection selection);

static inline void effect_run_list(Game *game, EffectContext context, EffectList effects) {
    effect_run_selection(game, &context, effects, EFFECTS_ALL);
}

// A creature as it was when a list of effects selected it.
typedef struct {
    Creature *creature; // may be null
    int defeat_count;
} EffectRecipient;

typedef VEC(EffectRecipient) EffectRecipientList;

static inline EffectRecipient effect_select_recipient(Creature *creature) {
    return (EffectRecipient){creature, creature ? creature->defeat_count : 0};
}

// Whether the creature has been defeated since it was selected.
static inline bool effect_is_recipient_defeated(EffectRecipient recipient) {
    return recipient.creature && recipient.creature->defeat_count != recipient.defeat_count;
}

static inline bool effect_is_recipient_alive(EffectRecipient recipient) {
    return recipient.creature && recipient.creature->health > 0 &&
           !effect_is_recipient_defeated(recipient);
}
