// A player's request to the game. A command is complete, so the rules never prompt. A rejected
// command is answered with a Message.
#pragma once

#include "view/view.h"

// Each comment lists the fields of Command that the type uses.
typedef enum {
    // Actions, which wait in the hero's queue for their turn.
    COMMAND_MOVE, // direction
    COMMAND_WAIT,
    COMMAND_DESCEND,    // takes the stairs underfoot, or travels to the nearest explored ones
    COMMAND_ASCEND,     // likewise
    COMMAND_CLOSE_DOOR, // an adjacent open door; the one in `direction` is tried first
    COMMAND_PICK_UP,
    COMMAND_USE_ITEM,  // item, aim: drinks, reads, throws or equips it
    COMMAND_UNEQUIP,   // item
    COMMAND_DROP,      // item, count
    COMMAND_GIVE,      // item (gold included), count, target: a clearly visible hero
    COMMAND_FIRE,      // aim: fires the ranged weapon
    COMMAND_USE_SKILL, // index into the class's skills, aim
    COMMAND_TOGGLE_LIGHT,
    // Auto-actions, which repeat until the hero perceives something new or another command arrives.
    COMMAND_EXPLORE,
    COMMAND_TRAVEL, // cell: an explored one; the last step may bump an NPC or a wall
    COMMAND_RUN,    // direction, count (0 for no limit)
    COMMAND_REST,
    // target: walks to an NPC and talks. For a monster or a companion that is down, takes one step
    // towards it, or attacks or revives it.
    COMMAND_APPROACH,
    COMMAND_WARP_TO_LEVEL, // index: a LevelKey. An action, only for builders.
    // Instant commands, which cost no turn.
    COMMAND_NO_OP,          // is_text_entry: records player activity and stops any auto-action
    COMMAND_CANCEL,         // likewise, and clears the action queue
    COMMAND_LEARN_SKILL,    // index into the class's skills
    COMMAND_CHOOSE,         // index into the dialogue's choices; one out of range ends the dialogue
    COMMAND_FOLLOW,         // folded_name of a party member
    COMMAND_TRAVEL_TO_HERO, // likewise, but only until the hero has caught up
    // Social commands, which do not end following.
    COMMAND_SAY,       // text, to nearby heroes and to the optional folded_name
    COMMAND_EMOTE,     // likewise
    COMMAND_SHOUT,     // text, to every hero online
    COMMAND_PARTY_SAY, // text
    COMMAND_TELL,      // folded_name, text; account_id if the recipient is offline
    // folded_name, and account_id if that hero is offline: toggles. Without a name, lists the
    // ignored.
    COMMAND_IGNORE,
    COMMAND_UNIGNORE,  // folded_name
    COMMAND_INVITE,    // folded_name, into the party
    COMMAND_OFFER_MAP, // folded_name of a party member on this level, or all of them
    // folded_name: moves to that hero's instance of this level, or from the first level asks to be
    // moved to that hero.
    COMMAND_JOIN,
    COMMAND_TRADE,   // item, count, target: adds to the hero's side of a trade
    COMMAND_ACCEPT,  // folded_name of the sender; optional if only one offer is pending
    COMMAND_DECLINE, // likewise
    COMMAND_LEAVE_PARTY,
    COMMAND_DISMISS,      // folded_name of a party member, online or not
    COMMAND_SET_PACE,     // index: a PartyPace, or any other number to report the current one
    COMMAND_PING,         // cell
    COMMAND_SHARE_VISION, // toggles; party members on one level who enable it share their vision
    // Instant commands that only builders may send.
    COMMAND_WARP_TO_MARKER, // text: a marker on the hero's level
    COMMAND_SPAWN, // count, text: the id of a monster or an item, or a heading such as item.rope

    COMMAND_QUIT, // after the queued actions; answered by GameListener.on_detached
} CommandType;

// The aim is `target` if that is nonzero, else `cell` if `is_aimed_at_cell`, else the nearest enemy
// that can be hit.
typedef struct {
    CommandType type;
    Direction direction;
    int index, count; // an item count below 1 means all
    const ItemDefinition *item;
    CreatureId target;
    Point cell;
    bool is_aimed_at_cell;
    bool is_text_entry; // the key edits a line, and so does not end following
    int64_t account_id; // of `folded_name`, which the caller has looked up; 0 if unknown
    // These are borrowed for the call, and must contain no control characters.
    const char *account_name; // the display name, if `account_id` is set
    const char *folded_name;
    const char *text;
} Command;
