// Every text that players see, in every language of the world.
#pragma once

#include "base/vec.h"

// An index into Language.texts. The built-in ids come first, then those of the world's records.
typedef int MessageId;

enum {
    MESSAGE_ID_NONE, // the empty text
#define NOTE(name, category) NOTE_##name,
#include "definitions/game_messages.def"
#undef NOTE
#define LABEL(name) LABEL_##name,
#include "definitions/ui_strings.def"
#undef LABEL
    BUILTIN_MESSAGE_COUNT
};

static constexpr int LANGUAGE_CODE_SIZE = 8;

// A text may contain the placeholders {who}, {what}, {n}, {m} and {text}. A name may have several
// grammatical forms, as in "Kobold|der Kobold|den Kobold": {who} selects the first, and {who:3} the
// third, or the last if there are fewer.
typedef struct {
    char code[LANGUAGE_CODE_SIZE];
    const char *name;   // in the language itself
    const char **texts; // by MessageId; a missing translation points to the English text
} Language;

typedef struct {
    VEC(Language) languages; // English first
    int message_count;
} MessageCatalog;
