#include "ui/spectator_narration.h"

#include "definitions/message_catalog.h"

// In each of these, {who} is the hero and {what} is the one name of the original message.
static const MessageId third_person_ids[BUILTIN_MESSAGE_COUNT] = {
    [NOTE_HIT] = LABEL_NARRATE_HIT,
    [NOTE_AMBUSH] = LABEL_NARRATE_HIT,
    [NOTE_MISS] = LABEL_NARRATE_MISS,
    [NOTE_HURT] = LABEL_NARRATE_HURT,
    [NOTE_SHOT] = LABEL_NARRATE_HURT,
    [NOTE_MISSED] = LABEL_NARRATE_MISSED,
    [NOTE_OWN_BLAST] = LABEL_NARRATE_OWN_BLAST,
    [NOTE_ARRIVE] = LABEL_NARRATE_ARRIVE,
    [NOTE_FIND_SECRET] = LABEL_NARRATE_FIND_SECRET,
    [NOTE_HEALED] = LABEL_NARRATE_HEALED,
    [NOTE_USE_SKILL] = LABEL_NARRATE_USE_SKILL,
    [NOTE_USE] = LABEL_NARRATE_USE,
    [NOTE_THROW] = LABEL_NARRATE_USE,
    [NOTE_WEAR] = LABEL_NARRATE_WEAR,
    [NOTE_PICK_UP] = LABEL_NARRATE_PICK_UP,
    [NOTE_PICK_UP_MANY] = LABEL_NARRATE_PICK_UP,
    [NOTE_PICK_UP_GOLD] = LABEL_NARRATE_PICK_UP_GOLD,
    [NOTE_QUEST_DONE] = LABEL_NARRATE_QUEST_DONE,
    [NOTE_POISON_BEGINS] = LABEL_NARRATE_POISONED,
    [NOTE_BLEED_BEGINS] = LABEL_NARRATE_BLEEDING,
    [NOTE_DEAL_TYPED_DAMAGE] = LABEL_NARRATE_HIT,
    [NOTE_TAKE_DAMAGE] = LABEL_NARRATE_DAMAGE,
    [NOTE_TAKE_TYPED_DAMAGE] = LABEL_NARRATE_DAMAGE,
    [NOTE_KILL] = NOTE_THEY_KILL,
    [NOTE_RANK_UP] = NOTE_THEY_RANK_UP,
    [NOTE_YOU_REVIVE] = NOTE_THEY_REVIVE,
    [NOTE_DOWN] = NOTE_THEY_FALL,
};

static const bool is_third_person[BUILTIN_MESSAGE_COUNT] = {
    [NOTE_THEY_DESCEND] = true,    [NOTE_FOE_AFFECTED] = true, [NOTE_FOE_UNHARMED] = true,
    [NOTE_FOE_FOLLOWS] = true,     [NOTE_WIND_UP] = true,      [NOTE_SUMMONED] = true,
    [NOTE_REVEALED] = true,        [NOTE_THEY_ASCEND] = true,  [NOTE_THEY_KILL] = true,
    [NOTE_THEY_FALL] = true,       [NOTE_THEY_RANK_UP] = true, [NOTE_THEY_REVIVE] = true,
    [NOTE_COMPANION_WAKES] = true, [NOTE_FOE_DIES] = true,     [NOTE_FOE_POISONED] = true,
    [NOTE_FOE_BLEEDS] = true,      [NOTE_FOE_STUNNED] = true,  [NOTE_FOE_SLOWED] = true,
};

Message narration_convert_message(const Message *message, const char *hero_name) {
    if (message->id >= BUILTIN_MESSAGE_COUNT)
        return (Message){};
    if (is_third_person[message->id])
        return *message;
    return (Message){third_person_ids[message->id],
                     {.hero_name = hero_name},
                     .what = message->who.id ? message->who : message->what,
                     .n = message->n};
}
