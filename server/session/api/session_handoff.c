#include "session/api/session_handoff.h"

#include <limits.h>

#include "session/api/session.h"
#include "session/commands/account_commands.h"
#include "session/commands/preference_commands.h"
#include "session/input/input_pipeline.h"
#include "session/login/login_flow.h"
#include "session/render/frame_renderer.h"

// What the restart interrupts. It is saved, but not restored into the session.
typedef struct {
    bool was_awaiting_response; // the response is lost
    RequestType request_type;
    bool had_menu;
    bool was_logging_in;
} SuspendedActivity;

static void serialize_secret(TaggedRecord *record, int tag, char **secret) {
    if (!record_enter(record, tag, *secret != nullptr))
        return;
    const char *text = record_serialize_text(record, 1, *secret);
    if (record_is_reading(record))
        *secret = alloc_string(text);
    record_leave(record);
}

static void serialize_account(TaggedRecord *record, SessionAccount *account) {
    record_serialize_chars(record, 1, account->name, sizeof account->name);
    record_serialize_chars(record, 2, account->folded_name, sizeof account->folded_name);
    record_serialize_int(record, 3, &account->rejected_input_count, 0, INT_MAX);
    record_serialize_int(record, 4, &account->wrong_password_count, 0, INT_MAX);
    RECORD_SERIALIZE_ENUM(record, 5, &account->credential_change, REQUEST_REQUIRE_SECURE_TRANSPORT);
    record_serialize_bool(record, 6, &account->has_lost_request);
    serialize_secret(record, 7, &account->old_password);
    serialize_secret(record, 8, &account->new_password);
    serialize_secret(record, 9, &account->new_ssh_key);
}

// Only the preferences that can be chosen before the login. The rest are stored with the hero.
static void serialize_preferences(TaggedRecord *record, Preferences *preferences) {
    record_serialize_chars(record, 1, preferences->language, sizeof preferences->language);
    RECORD_SERIALIZE_ENUM(record, 2, &preferences->style, STYLE_SPOKEN);
    record_serialize_bool(record, 3, &preferences->is_ascii);
    record_serialize_bool(record, 4, &preferences->is_monochrome);
}

static void serialize_messages(TaggedRecord *record, MessageLog *message_log) {
    bool is_reading = record_is_reading(record);
    MessageLogEntry entry = {};
    while (record_enter(record, 1, !is_reading && message_log_get_newer(message_log, &entry))) {
        RECORD_SERIALIZE_ENUM(record, 1, &entry.category, CATEGORY_TELL);
        record_serialize_int(record, 2, &entry.repeat_count, 1, SCHAR_MAX);
        const char *text = record_serialize_text(record, 3, entry.text);
        for (int i = 0; is_reading && i < entry.repeat_count; i++)
            message_log_add_entry(message_log, entry.category, text);
        record_leave(record);
    }
}

static void serialize_session(TaggedRecord record, Session *session, SuspendedActivity *activity) {
    record_serialize_bool(&record, 1, &activity->was_awaiting_response);
    RECORD_SERIALIZE_ENUM(&record, 2, &activity->request_type, REQUEST_FIND_RECIPIENT);
    record_serialize_bool(&record, 3, &activity->had_menu);
    RECORD_SERIALIZE_NESTED(&record, 4, serialize_account, &session->account);
    RECORD_SERIALIZE_NESTED(&record, 5, input_serialize, &session->input);
    RECORD_SERIALIZE_NESTED(&record, 6, serialize_preferences, &session->preferences);
    RECORD_SERIALIZE_NESTED(&record, 7, serialize_messages, &session->output.message_log);
    record_serialize_chars(&record, 8, session->chat.last_sender, ACCOUNT_NAME_SIZE);
    record_serialize_chars(&record, 9, session->chat.reply_recipient, ACCOUNT_NAME_SIZE);
    record_serialize_bool(&record, 10, &activity->was_logging_in);
    record_finish(&record);
}

bool session_can_suspend(const Session *session) {
    return session_is_active(session);
}

void session_suspend(Session *session, Buffer *state, Time now_ms) {
    SessionAccount *account = &session->account;
    account->has_lost_request |=
        account->is_awaiting_response && account->last_request_type > REQUEST_LIST_KEYS;
    SuspendedActivity activity = {account->is_awaiting_response, account->last_request_type,
                                  ui_state_is_modal(&session->ui) || session->spectated,
                                  !session_is_logged_in(session)};
    serialize_session(record_open_writer(state), session, &activity);
    session_kick(session, LABEL_BYE_RESTART_WAIT, "", now_ms);
}

// The request's password has been wiped, so the login restarts at the name lookup.
static void repeat_login_request(Session *session, RequestType request_type) {
    session->input.prompt = PROMPT_NONE;
    account_commands_send_request(session, (SessionRequest){.type = REQUEST_FIND_ACCOUNT});
    session->input.rejects_typeahead = request_type != REQUEST_FIND_ACCOUNT;
}

void session_restore(Session *session, Buffer *state) {
    SuspendedActivity activity = {};
    serialize_session(record_open_buffer_reader(state), session, &activity);
    session->account.is_resumed = !activity.was_logging_in;
    preference_commands_apply_language(session);
    message_log_mark_read(&session->output.message_log);
    if (activity.had_menu)
        ui_state_ignore_keys_briefly(&session->ui);
    if (activity.was_awaiting_response && !session->account.is_named_by_transport)
        repeat_login_request(session, activity.request_type);
    else if (session->input.prompt == PROMPT_CLASS)
        login_print_classes(session);
    frame_renderer_restore_echo(session);
}
