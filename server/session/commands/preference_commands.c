#include "session/commands/preference_commands.h"

#include <strings.h>

#include "session/commands/spectator.h"
#include "session/commands/ui_mode_transitions.h"
#include "session/core/name_matcher.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"

static void store_preferences(const Session *session) {
    if (session->hero)
        game_set_preferences(*session->manager->game, session->hero, session->preferences);
}

void preference_commands_apply_language(Session *session) {
    const MessageCatalog *message_catalog = &session->manager->definitions->message_catalog;
    session->language = &message_catalog->languages.items[0];
    VEC_EACH (language, message_catalog->languages)
        if (strcmp(language->code, session->preferences.language) == 0)
            session->language = language;
}

void preference_commands_load(Session *session) {
    Preferences chosen = session->preferences;
    Preferences *merged = &session->preferences;
    *merged = game_get_preferences(session->hero);
    if (*chosen.language)
        memcpy(merged->language, chosen.language, sizeof chosen.language);
    merged->style = chosen.style ? chosen.style : merged->style;
    merged->keyboard_layout =
        chosen.keyboard_layout ? chosen.keyboard_layout : merged->keyboard_layout;
    merged->is_ascii |= chosen.is_ascii;
    merged->is_monochrome |= chosen.is_monochrome;
    if (*chosen.language || chosen.style || chosen.keyboard_layout || chosen.is_ascii ||
        chosen.is_monochrome)
        store_preferences(session);
    preference_commands_apply_language(session);
}

void preference_commands_set_language(Session *session, int, const char *argument) {
    MessageFormatter *formatter = session_get_formatter(session);
    NameMatcher matcher = matcher_create(session, argument);
    const Language *chosen = nullptr;
    VEC_EACH (language, session->manager->definitions->message_catalog.languages) {
        if (strcasecmp(language->code, argument) == 0 ||
            (!chosen && matcher_rate_name(&matcher, (DisplayName){.hero_name = language->name})))
            chosen = language;
        formatter_add_to_list(formatter,
                              formatter_join_texts(formatter, language->code, " ",
                                                   FORMAT_MESSAGE(formatter, LABEL_BRACKETS,
                                                                  .text = language->name)));
    }
    const char *language_list = formatter_finish_list(formatter);
    if (!chosen) {
        OUTPUT_INFO(session, LABEL_LANGUAGES, .text = language_list);
        return;
    }
    session->language = chosen;
    memcpy(session->preferences.language, chosen->code, sizeof chosen->code);
    store_preferences(session);
    OUTPUT_INFO(session, LABEL_LANGUAGE_SET, .text = chosen->name);
}

void preference_commands_set_style(Session *session, int style, const char *) {
    static const MessageId replies[] = {[STYLE_SCREEN] = LABEL_SCREEN_SET,
                                        [STYLE_PLAIN] = LABEL_PLAIN_SET,
                                        [STYLE_SPOKEN] = LABEL_SPOKEN_SET};
    if (style == STYLE_SCREEN && !session->terminal.supports_full_screen) {
        OUTPUT_ERROR(session, LABEL_NO_SCREEN);
        return;
    }
    session->preferences.style = (DisplayStyle)style;
    store_preferences(session);
    ui_mode_apply_style(session);
    OUTPUT_INFO(session, replies[style]);
}

void preference_commands_toggle(Session *session, int toggle, const char *argument) {
    Preferences *preferences = &session->preferences;
    bool values[] = {[TOGGLE_ASCII] = preferences->is_ascii,
                     [TOGGLE_COLOUR] = !preferences->is_monochrome,
                     [TOGGLE_WATCHABLE] = preferences->allows_spectators};
    if (!matcher_parse_toggle(session, argument, &values[toggle])) {
        OUTPUT_ERROR(session, LABEL_BAD_ARGUMENT, .text = argument);
        return;
    }
    if (toggle == TOGGLE_ASCII) {
        preferences->is_ascii = values[toggle];
        OUTPUT_INFO(session, preferences->is_ascii ? LABEL_ASCII_ON : LABEL_ASCII_OFF);
    } else if (toggle == TOGGLE_COLOUR) {
        preferences->is_monochrome = !values[toggle];
        OUTPUT_INFO(session, preferences->is_monochrome ? LABEL_COLOUR_OFF : LABEL_COLOUR_ON);
    } else {
        preferences->allows_spectators = values[toggle];
        OUTPUT_INFO(session,
                    preferences->allows_spectators ? LABEL_WATCHABLE_ON : LABEL_WATCHABLE_OFF);
        if (!preferences->allows_spectators)
            spectator_remove_all(session);
    }
    store_preferences(session);
}

void preference_commands_set_keyboard(Session *session, int, const char *argument) {
    for (KeyboardLayout keyboard = KEYBOARD_RUSSIAN; keyboard <= KEYBOARD_BDS; keyboard++) {
        MessageId name = LABEL_KEYBOARD_RUSSIAN + (MessageId)(keyboard - KEYBOARD_RUSSIAN);
        if (matcher_is_keyword(session, name, argument)) {
            session->preferences.keyboard_layout = keyboard;
            store_preferences(session);
            OUTPUT_INFO(session, LABEL_KEYBOARD_SET, .what.id = name);
            return;
        }
    }
    OUTPUT_INFO(session, LABEL_KEYBOARDS);
}
