// An event as one hero perceived it, before it is formatted in any language.
#pragma once

#include "definitions/message_catalog.h"

// The last four are chat: `who` is the speaker (for NOTE_TELL_TO, the recipient) and `text` is what
// was said.
typedef enum {
    CATEGORY_PLAIN,
    CATEGORY_GOOD,
    CATEGORY_BAD,
    CATEGORY_STORY,
    CATEGORY_SAY,
    CATEGORY_SHOUT,
    CATEGORY_PARTY,
    CATEGORY_TELL,
} MessageCategory;

// A hero's name, or the id of a translated name if `hero_name` is null.
typedef struct {
    const char *hero_name;
    MessageId id;
    bool is_proper;                    // the article before it is dropped
    const struct ItemDefinition *item; // its state follows the name, as in "sword +2"; may be null
} DisplayName;

// A message id and the values of the placeholders {who}, {what}, {n}, {m} and {text}. The strings
// are borrowed.
typedef struct {
    MessageId id;
    DisplayName who, what;
    int n, m;
    const char *text;
    bool is_private; // concerns, or was perceived through, a party member who forbids spectators
} Message;

// Texts from world records are CATEGORY_STORY, and UI strings are CATEGORY_PLAIN.
MessageCategory message_get_category(const Message *message);
