#include "definitions/message.h"

MessageCategory message_get_category(const Message *message) {
    static const MessageCategory categories[BUILTIN_MESSAGE_COUNT] = {
#define NOTE(name, category) [NOTE_##name] = (category),
#include "definitions/game_messages.def"
#undef NOTE
    };
    return message->id < BUILTIN_MESSAGE_COUNT ? categories[message->id] : CATEGORY_STORY;
}
