#include "session/commands/help.h"

#include "base/int_math.h"
#include "session/commands/command_table.h"
#include "session/core/session_context.h"

static const char *format_key_names(MessageFormatter *formatter, const char *keys) {
    const char *names = "";
    for (; *keys; keys++) {
        const char *name = (char[]){*keys, '\0'};
        if (*keys == KEY_ENTER || *keys == KEY_TAB)
            name = FORMAT_MESSAGE(formatter, *keys == KEY_TAB ? LABEL_KEY_TAB : LABEL_KEY_ENTER);
        else if (*keys < ' ')
            name = FORMAT_MESSAGE(formatter, LABEL_KEY_CONTROL,
                                  .text = (char[]){(char)(*keys + '@'), '\0'});
        names = formatter_join_texts(formatter, names, " ", name);
    }
    return names;
}

// Returns "" if this mode's help omits the command.
static const char *format_usage(MessageFormatter *formatter, const CommandEntry *entry,
                                bool is_line_mode) {
    if (!is_line_mode && (*entry->keys || entry->scope == SCOPE_LINE_HELP))
        return format_key_names(formatter, entry->keys);
    const char *word = formatter_join_texts(formatter, is_line_mode ? "" : "/", "",
                                            formatter_format_name(formatter, entry->word));
    return formatter_join_texts(
        formatter, word, " ", FORMAT_MESSAGE(formatter, max_int(entry->argument, MESSAGE_ID_NONE)));
}

static void add_movement_rows(MenuModel *model, MessageFormatter *formatter, bool is_line_mode) {
    if (is_line_mode) {
        menu_add_row(model, (MenuRow){.text = FORMAT_MESSAGE(formatter, LABEL_HELP_MOVE_TYPED)});
        return;
    }
    menu_add_row(model, (MenuRow){.label = FORMAT_MESSAGE(formatter, LABEL_KEYS_MOVE),
                                  .text = FORMAT_MESSAGE(formatter, LABEL_HELP_MOVE)});
    menu_add_row(model, (MenuRow){.label = FORMAT_MESSAGE(formatter, LABEL_KEYS_DIAGONAL),
                                  .text = FORMAT_MESSAGE(formatter, LABEL_HELP_DIAGONAL)});
    menu_add_row(model, (MenuRow){.label = FORMAT_MESSAGE(formatter, LABEL_KEYS_RUN),
                                  .text = FORMAT_MESSAGE(formatter, LABEL_HELP_RUN)});
}

void help_build_menu(Session *session, MenuModel *model, bool is_second_part) {
    MessageFormatter *formatter = session_get_formatter(session);
    bool is_line_mode = !session_is_full_screen(session);
    MessageId line_mode_footer = is_second_part ? MESSAGE_ID_NONE : LABEL_HELP_GOES_ON;
    menu_reset(model, FORMAT_MESSAGE(formatter, LABEL_HELP),
               FORMAT_MESSAGE(formatter, is_line_mode ? line_mode_footer : LABEL_HELP_KEYS));
    bool is_in_second_part = false;
    for (const CommandEntry *entry = command_entries; entry < command_entries + command_entry_count;
         entry++) {
        is_in_second_part |= entry->help == LABEL_HELP_TOGETHER;
        if (!entry->help || !command_table_is_available(session, entry) ||
            (is_line_mode && is_in_second_part != is_second_part))
            continue;
        const char *lead = format_usage(formatter, entry, is_line_mode);
        if (!entry->handler)
            menu_add_heading(model, FORMAT_MESSAGE(formatter, entry->help));
        else if (*lead)
            menu_add_row(model,
                         (MenuRow){.label = lead, .text = FORMAT_MESSAGE(formatter, entry->help)});
        if (entry == command_entries)
            add_movement_rows(model, formatter, is_line_mode);
    }
}
