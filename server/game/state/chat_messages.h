// Chat state that outlives the command that created it.
#pragma once

#include "game/state/creature.h"

typedef struct {
    char folded_name[ACCOUNT_NAME_SIZE];
} IgnoredName;

// A shout that is being delivered to every hero online. Its sender may have left.
typedef struct {
    char sender_name[ACCOUNT_NAME_SIZE], sender_folded_name[ACCOUNT_NAME_SIZE];
    char *text;               // owned
    int next_recipient_index; // into HeroRegistry.online
} Broadcast;

// The values are stored.
typedef enum { MAIL_TELL, MAIL_GOLD_TAKEN, MAIL_DISMISSED, MAIL_TYPE_COUNT } MailType;

// A message from another hero that is kept until its recipient has read it.
typedef struct {
    MailType type;
    char sender_name[ACCOUNT_NAME_SIZE];
    char *text;        // owned
    int amount;        // for MAIL_GOLD_TAKEN
    Time sent_time_ms; // when it was last shown or TIME_NEVER; in OutgoingMail, when it was sent
} Mail;

typedef struct {
    int64_t sender_id, recipient_id;
    Mail mail;
} OutgoingMail;

typedef struct {
    bool is_pending;
    int depth, lost_gold;
    Time sent_time_ms; // not stored
} UnreadDeath;

// Beyond this, a tell to a hero in memory is not stored, and its sender is warned.
static constexpr int MAX_UNREAD_TELLS = 16;
// Of every type. Further mail stays in the database until a later login.
static constexpr int MAX_UNREAD_MAIL = 128;

// See perception/unread_messages.h.
typedef struct {
    VEC(Mail) mail; // oldest first
    // The newest row of the mail table that was moved into `mail`, or 0. Not stored: the hero's
    // next save deletes the rows up to it.
    int64_t loaded_mail_id;
    UnreadDeath death; // the latest
} UnreadMessages;
