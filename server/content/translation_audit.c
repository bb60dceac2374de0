#include "content/translation_audit.h"

#include "content/load_context.h"
#include "content/placeholders.h"

static int audit_language(const LoadedWorld *loaded, const Language *language, Buffer *report) {
    int gap_count = 0;
    for (MessageId message_id = MESSAGE_ID_NONE + 1; message_id < loaded->message_keys.count;
         message_id++) {
        const char *english =
            loaded->world.definitions.message_catalog.languages.items[0].texts[message_id];
        const char *text = language->texts[message_id];
        // A missing translation is the same pointer as the English text.
        if (text != english && placeholders_scan_text(text) == placeholders_scan_text(english))
            continue;
        const MessageKey *key = &loaded->message_keys.items[message_id];
        buffer_format(report, "lang/%s: [%s] %s ", language->code, key->heading, key->key);
        if (text == english) {
            buffer_format(report, "is missing; in English: %s", english);
        } else {
            buffer_append_text(report, "must use:");
            placeholders_append_names(report, placeholders_scan_text(english));
        }
        buffer_append_byte(report, '\n');
        gap_count++;
    }
    return gap_count;
}

int translation_audit_list_gaps(const World *world, Buffer *report) {
    const MessageCatalog *catalog = &world->definitions.message_catalog;
    const LoadedWorld *loaded = (const LoadedWorld *)world;
    int gap_count = 0;
    for (size_t i = 0; i < loaded->orphaned_translations.length; i++) {
        buffer_append_byte(report, loaded->orphaned_translations.bytes[i]);
        gap_count += loaded->orphaned_translations.bytes[i] == '\n';
    }
    for (int i = 1; i < catalog->languages.count; i++)
        gap_count += audit_language(loaded, &catalog->languages.items[i], report);
    return gap_count;
}
