#include "session/core/keyboard_layout.h"

static constexpr int FIRST_CYRILLIC_CODE_POINT = 0x400;

static Key map_cyrillic_letter(KeyboardLayout keyboard, Key letter) {
    static const char latin_keys[] = "qwertyuiopasdfghjklzxcvbnm,.;'s'";
    static const char shifted_keys[] = "QWERTYUIOPASDFGHJKLZXCVBNM<>:\"S\"";
    // Each string parallels `latin_keys`, with a space where the layout has no letter. The last two
    // letters of the Russian layout are Ukrainian.
    static const char *const layouts[] = {
        [KEYBOARD_RUSSIAN] = "йцукенгшщзфывапролдячсмитьбюжэіє",
        [KEYBOARD_PHONETIC] = "явертъуиопасдфгхйклзьцжбнм",
        [KEYBOARD_BDS] = " уеишщксдзьяаожгтнвюйъэфхпрлмч",
    };
    Key lower = utf8_to_lower(letter);
    const char *next = layouts[keyboard];
    for (int i = 0; *next; i++)
        if (utf8_decode_next(&next) == lower)
            return lower == letter ? latin_keys[i] : shifted_keys[i];
    return letter;
}

Key keyboard_layout_to_latin(const Session *session, Key key) {
    if (key >= KEY_UP && key <= KEY_CENTRE)
        return "862493175"[key - KEY_UP];
    // Page Up, Page Down, End and Home scroll a menu, which a diagonal run would close.
    if (key >= KEY_SHIFT_UP && key <= KEY_SHIFT_HOME)
        return (session->ui.menu ? "KLJHKJJK" : "KLJHUNBY")[key - KEY_SHIFT_UP];
    if (key == KEY_F1)
        return '?';
    if (key < FIRST_CYRILLIC_CODE_POINT || key >= KEY_UP)
        return key;
    KeyboardLayout keyboard = session->preferences.keyboard_layout;
    if (keyboard == KEYBOARD_AUTO)
        keyboard = strcmp(session->language->code, "bg") ? KEYBOARD_RUSSIAN : KEYBOARD_PHONETIC;
    return map_cyrillic_letter(keyboard, key);
}
