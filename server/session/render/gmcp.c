#include "session/render/gmcp.h"

#include <jansson.h>

#include "session/core/session_context.h"

static bool can_send(const Session *session) {
    return !session_is_closed(session) &&
           session->manager->callbacks.is_gmcp_enabled(session->client);
}

// Takes ownership of `object`. Sends nothing if it is null, as after packing invalid UTF-8.
static void send_json(Session *session, const char *package, json_t *object) {
    char *json = json_dumps(object, JSON_COMPACT);
    if (json) {
        session->manager->callbacks.send_gmcp(session->client, package, json);
        session->output.has_buffered_gmcp = true;
    }
    free(json);
    json_decref(object);
}

void gmcp_send_vitals(Session *session, const View *view) {
    GmcpVitals *sent = &session->output.sent_vitals;
    if (!can_send(session)) {
        *sent = (GmcpVitals){};
        return;
    }
    GmcpVitals vitals = {.health = view->health,
                         .max_health = view->stats[STAT_HEALTH],
                         .mana = view->mana,
                         .max_mana = view->stats[STAT_MANA],
                         .rank = view->rank,
                         .experience = view->experience,
                         .gold = view->gold};
    // This runs for every frame, so it builds no JSON unless a value has changed.
    if (memcmp(&vitals, sent, sizeof vitals) == 0)
        return;
    *sent = vitals;
    send_json(session, "Char.Vitals",
              json_pack("{si si si si si si si}", "hp", vitals.health, "maxhp", vitals.max_health,
                        "mp", vitals.mana, "maxmp", vitals.max_mana, "level", vitals.rank, "xp",
                        vitals.experience, "gold", vitals.gold));
}

void gmcp_send_chat(Session *session, const Message *message) {
    static const char *const channels[] = {[CATEGORY_SAY] = "say",
                                           [CATEGORY_SHOUT] = "shout",
                                           [CATEGORY_PARTY] = "party",
                                           [CATEGORY_TELL] = "tell"};
    const char *channel = channels[message_get_category(message)];
    if (!channel || !can_send(session) || session->manager->callbacks.is_congested(session->client))
        return;
    MessageFormatter *formatter = session_get_formatter(session);
    const char *talker = message->id == NOTE_TELL_TO || message->id == NOTE_TELL_OFFLINE
                             ? session->account.name
                             : formatter_format_display_name(formatter, message->who);
    send_json(session, "Comm.Channel.Text",
              json_pack("{ss ss ss}", "channel", channel, "talker", talker, "text",
                        formatter_format_sentence(formatter, message)));
}
