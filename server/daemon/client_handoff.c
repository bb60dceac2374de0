#include "daemon/client_handoff.h"

#include <stdio.h>

// The next release reads these records, so no tag in this file may change.
enum { TAG_CLIENT = 1, TAG_RESUME_TOKENS };
enum { TAG_CONNECTION = 1, TAG_STATE }; // within TAG_CLIENT

// A kept connection and a resume token carry the same state.
static void serialize_client(TaggedRecord record, Client *client) {
    AccountClient *account_client = &client->account_client;
    record_serialize_i64(&record, 1, &account_client->account_id);
    record_serialize_chars(&record, 2, account_client->name, sizeof account_client->name);
    record_serialize_chars(&record, 3, account_client->invitation_digest.text,
                           sizeof account_client->invitation_digest.text);
    record_serialize_buffer(&record, 4, &client->saved_session);
    record_serialize_buffer(&record, 5, &client->pending_input);
    record_serialize_u64(&record, 6, &client->input_byte_count);
    record_serialize_bool(&record, 7, &client->has_lost_input);
    record_finish(&record);
}

// Ends the session, and returns the serialized client, which the caller owns.
static Buffer suspend_client(Client *client) {
    AccountClient *account_client = &client->account_client;
    // A non-empty `name` lets the next session skip the password.
    if (session_get_hero(client->session))
        snprintf(account_client->name, sizeof account_client->name, "%s",
                 session_get_name(client->session));
    if (!*account_client->name)
        account_client->account_id = 0;
    if (client->session)
        session_suspend(client->session, &client->saved_session,
                        loop_clock_get_time(client->list->clock));
    Buffer state = {};
    serialize_client(record_open_writer(&state), client);
    return state;
}

static void export_connection(Client *client, TaggedRecord *record) {
    client->is_handed_off = true;
    Buffer state = suspend_client(client);
    // Writing the restart notice may have failed and closed the connection.
    if (net_can_hand_off(client->connection)) {
        record_enter(record, TAG_CLIENT, true);
        record_enter(record, TAG_CONNECTION, true);
        net_hand_off_connection(client->connection, record);
        record_leave(record);
        record_serialize_buffer(record, TAG_STATE, &state);
        record_leave(record);
    }
    buffer_wipe(&state);
}

static void issue_resume_token(Client *client) {
    client->is_handed_off = true; // keeps it open until the token is queued
    Buffer state = suspend_client(client);
    Token token =
        resume_token_issue(&client->list->resume_tokens, client->account_client.account_id, state);
    net_set_resume_token(client->connection, token.text);
    net_close(client->connection, true);
}

void client_handoff_export_all(ClientList *clients, Buffer *encoded) {
    TaggedRecord record = record_open_writer(encoded);
    resume_token_expire_all(&clients->resume_tokens, TIME_NEVER);
    for (Client *client = clients->first; client; client = client->next) {
        bool can_suspend = !client->session || session_can_suspend(client->session);
        if (can_suspend && net_can_hand_off(client->connection))
            export_connection(client, &record);
        else if (can_suspend && client->session && net_supports_resume_token(client->connection))
            issue_resume_token(client);
        else if (client->session)
            session_kick(client->session, LABEL_BYE_RESTART, "",
                         loop_clock_get_time(clients->clock));
    }
    RECORD_SERIALIZE_NESTED(&record, TAG_RESUME_TOKENS, resume_token_serialize_all,
                            &clients->resume_tokens);
    record_finish(&record);
}

int client_handoff_import_all(ClientList *clients, Net *net, Buffer *encoded) {
    TaggedRecord record = record_open_buffer_reader(encoded);
    int count = 0;
    for (; record_enter(&record, TAG_CLIENT, false) && record_enter(&record, TAG_CONNECTION, false);
         count++) {
        Client *client = net_adopt_connection(net, &record);
        record_leave(&record);
        serialize_client(
            record_open_reader(record_serialize_bytes(&record, TAG_STATE, (ByteSpan){})), client);
        record_leave(&record);
    }
    RECORD_SERIALIZE_NESTED(&record, TAG_RESUME_TOKENS, resume_token_serialize_all,
                            &clients->resume_tokens);
    record_finish(&record);
    resume_token_activate_all(&clients->resume_tokens, loop_clock_get_time(clients->clock));
    return count;
}

// A client that reconnects automatically presents "CODE" or "CODE COUNT", where COUNT is the number
// of input bytes that it sent on its previous connection. Without a valid code, the player may be
// in the middle of a line.
void client_handoff_redeem_token(Client *client) {
    const char *presented_token = net_get_resume_token(client->connection);
    if (!presented_token)
        return;
    char *code = alloc_string(presented_token), *sent_byte_count = code;
    strsep(&sent_byte_count, " ");
    Buffer state = resume_token_redeem(&client->list->resume_tokens, code,
                                       loop_clock_get_time(client->list->clock));
    if (state.length > 0)
        serialize_client(record_open_buffer_reader(&state), client);
    client->has_lost_input |=
        state.length == 0 ||
        (sent_byte_count && strtoull(sent_byte_count, nullptr, 10) != client->input_byte_count);
    client->input_byte_count = 0;
    buffer_wipe(&state);
    free(code);
}
