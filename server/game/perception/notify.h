// Sends messages to heroes. A message names a creature only if its recipient can identify it.
#pragma once

#include "game/state/game_state.h"

// Does nothing if `hero` has no listener or `message` is empty.
void notify_hero(Game *game, Hero *hero, Message message);
// Sends the reason for a rejected command. Returns 0, which is both its turn cost and false.
int notify_rejection(Game *game, Hero *hero, Message message);
// Notifies the other members of the hero's party.
void notify_party(Game *game, const Hero *hero, Message message);
// Notifies every other hero that can identify `who`, and also `what` unless that is null.
void notify_observers(Game *game, MessageId message_id, const Creature *who, const Creature *what);
// Clears the hero's action queue, stops its auto-action, and calls GameListener.on_interrupted.
void notify_interrupt(Game *game, Hero *hero);
// Stops the auto-action, if there is one, and reports `reason`.
void notify_stop_auto_action(Game *game, Hero *hero, Message reason);
// Does nothing unless `hero` follows another.
void notify_stop_following(Game *game, Hero *hero);

// Returns the name of `creature`, or a generic one if `recipient` cannot identify it.
DisplayName notify_get_perceived_name(const Hero *recipient, const Creature *creature);

static inline DisplayName make_hero_name(const Hero *hero) {
    return (DisplayName){.hero_name = hero->name};
}

static inline DisplayName make_translated_name(MessageId message_id) {
    return (DisplayName){.id = message_id};
}

static inline DisplayName make_creature_name(const Creature *creature) {
    return creature->hero
               ? make_hero_name(creature->hero)
               : (DisplayName){.id = creature->monster->definition->appearance.name,
                               .is_proper = creature->monster->definition->has_proper_name};
}

// Returns a message with the name of `item` as {what}.
static inline Message make_item_message(MessageId message_id, const ItemDefinition *item, int n) {
    return (Message){message_id, .what = item_make_name(item), .n = n};
}
