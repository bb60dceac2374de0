#include "net/telnet/gmcp.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

#include "net/terminal_detection.h"
#include "telnet/codec.h"

// Further modules, and longer names, are ignored.
static constexpr size_t MAX_MODULE_COUNT = 128;
static constexpr size_t MAX_NAME_LENGTH = 63;

typedef struct {
    char text[MAX_NAME_LENGTH + 1];
} ModuleName;

// Returns the first word of `text` in lowercase, or an empty name if it exceeds MAX_NAME_LENGTH.
static ModuleName parse_name(const char *text) {
    ModuleName name = {};
    size_t length = strcspn(text, " \t\r\n");
    for (size_t i = 0; i < length && length <= MAX_NAME_LENGTH; i++)
        name.text[i] = (char)tolower((unsigned char)text[i]);
    return name;
}

// `entries` is an array of "Module VERSION" strings. Every version gets the same messages.
static void update_modules(Gmcp *gmcp, const json_t *entries, bool enable) {
    if (!gmcp->modules)
        gmcp->modules = json_object();
    gmcp->has_list |= enable;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *entry = json_string_value(json_array_get(entries, i));
        ModuleName module = parse_name(entry ? entry : "");
        json_object_del(gmcp->modules, module.text);
        if (json_object_size(gmcp->modules) < MAX_MODULE_COUNT)
            json_object_set_new(gmcp->modules, module.text, json_boolean(enable));
    }
}

static void identify_client(json_t *hello, TerminalCapabilities *terminal) {
    const char *key = nullptr;
    json_t *value = nullptr;
    json_object_foreach(hello, key, value) {
        if (strcasecmp(key, "client") == 0 && json_is_string(value))
            terminal_detect_from_name(terminal, json_string_value(value));
    }
}

void gmcp_handle_message(Gmcp *gmcp, const char *message, TerminalCapabilities *terminal,
                         Buffer *out) {
    ModuleName package = parse_name(message);
    json_t *body = json_loads(message + strlen(package.text), 0, nullptr);
    if (strcmp(package.text, "core.ping") == 0) {
        gmcp_write_message(out, "Core.Ping", nullptr);
    } else if (strcmp(package.text, "core.hello") == 0 && terminal) {
        identify_client(body, terminal);
    } else if (strcmp(package.text, "core.supports.set") == 0 && json_is_array(body)) {
        gmcp_free(gmcp);
        update_modules(gmcp, body, true);
    } else if (strcmp(package.text, "core.supports.add") == 0 && json_is_array(body)) {
        update_modules(gmcp, body, true);
    } else if (strcmp(package.text, "core.supports.remove") == 0 && json_is_array(body)) {
        update_modules(gmcp, body, false);
    }
    json_decref(body);
}

bool gmcp_is_enabled(const Gmcp *gmcp, const char *package) {
    ModuleName module = parse_name(package);
    for (;;) {
        const json_t *enabled = json_object_get(gmcp->modules, module.text);
        if (enabled)
            return json_is_true(enabled);
        char *last_dot = strrchr(module.text, '.');
        if (!last_dot)
            return !gmcp->has_list;
        *last_dot = '\0';
    }
}

void gmcp_write_message(Buffer *out, const char *package, const char *json) {
    telnet_begin_subnegotiation(out, TELNET_OPTION_GMCP);
    buffer_append_text(out, package);
    if (json) {
        buffer_append_byte(out, ' ');
        telnet_append_data(out, json, strlen(json));
    }
    telnet_append_command(out, TELNET_SE);
}

void gmcp_serialize(TaggedRecord *record, Gmcp *gmcp) {
    record_serialize_bool(record, 1, &gmcp->has_list);
    char *written = json_dumps(gmcp->modules, JSON_COMPACT);
    const char *text = record_serialize_text(record, 2, written ? written : "");
    if (record_is_reading(record))
        gmcp->modules = json_loads(text, 0, nullptr);
    free(written);
}

void gmcp_free(Gmcp *gmcp) {
    json_decref(gmcp->modules);
    *gmcp = (Gmcp){};
}
