// The asynchronous requests that a session sends to the account service, and their responses.
#pragma once

#include "game/api/game.h"

// An account with no password may change its credentials for this long after a login by SSH key.
static constexpr int KEY_LOGIN_VALID_MINUTES = 2;

// Each comment lists the request's fields, then what success means. Sessions compare these by
// order, and a restart passes the numbers to the next release.
typedef enum {
    REQUEST_FIND_ACCOUNT,     // name, folded_name: the account exists
    REQUEST_CHECK_INVITATION, // text: the invitation code permits a sign-up
    REQUEST_LOG_IN,           // folded_name, password: the response has the hero
    REQUEST_SIGN_UP, // name, folded_name, password, class: the response has the committed hero
    REQUEST_COMMIT,  // every change so far is committed
    // The rest apply to the account that is logged in.
    REQUEST_LIST_KEYS, // the response's text has one line for each SSH key
    // These change credentials, and need `password`, or a recent key login if the account has none.
    REQUEST_SET_PASSWORD, // text: the new password
    REQUEST_ADD_KEY,      // text: an SSH public key, as pasted
    REQUEST_REMOVE_KEYS,
    REQUEST_REQUIRE_SECURE_TRANSPORT, // irreversible, and accepted only over a secure transport
    REQUEST_FIND_RECIPIENT, // text: a folded name; the response has `account_id`, and its name as
                            // text
} RequestType;

// The strings are borrowed for the call.
typedef struct {
    RequestType type;
    const char *name, *folded_name, *password, *text;
    const HeroClass *class;
} SessionRequest;

typedef enum {
    RESPONSE_OK,
    RESPONSE_DENIED,             // no such account, a wrong password or a name in use
    RESPONSE_INSECURE_TRANSPORT, // refused over an unencrypted transport
    RESPONSE_BUSY,               // a limit was reached; the player may retry shortly
    RESPONSE_FAILED,             // a database error
    RESPONSE_BANNED,
    RESPONSE_TOO_MANY_SIGN_UPS,
    RESPONSE_NAME_CONFUSABLE, // with another account's name, or with a reserved one
    RESPONSE_KEY_LOGIN_EXPIRED,
    RESPONSE_MALFORMED_KEY,
    RESPONSE_TOO_MANY_KEYS,
    RESPONSE_PASSWORD_REQUIRED, // removing the keys would lock the player out
    RESPONSE_MAILBOX_FULL, // the account exists, but no further tell from this one would be stored
} ResponseStatus;

typedef struct {
    RequestType type;
    ResponseStatus status;
    Hero *hero;       // after a login or sign-up; the game owns it
    const char *text; // borrowed for the call
    int64_t account_id;
} SessionResponse;
