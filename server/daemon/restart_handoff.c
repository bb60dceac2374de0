#include "daemon/restart_handoff.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/tagged_record.h"
#include "daemon/legacy_handoff.h"

static const char descriptor_variable[] = "GLOAM_HANDOFF";
static const char exec_error_variable[] = "GLOAM_EXEC_ERROR";

static bool serialize_handoff(TaggedRecord record, Handoff *handoff) {
    record_serialize_buffer(&record, 1, &handoff->listeners);
    record_serialize_buffer(&record, 2, &handoff->clients);
    record_serialize_int(&record, 3, &handoff->admin_socket, 0, INT_MAX);
    record_serialize_bool(&record, 4, &handoff->is_admin_json);
    return record_finish(&record);
}

bool handoff_write(Handoff *handoff, int descriptor) {
    Buffer encoded = {};
    serialize_handoff(record_open_writer(&encoded), handoff);
    bool is_written =
        pwrite(descriptor, encoded.bytes, encoded.length, 0) == (ssize_t)encoded.length;
    buffer_wipe(&encoded);
    return is_written;
}

void handoff_export(int descriptor) {
    char number[sizeof "-2147483648"];
    snprintf(number, sizeof number, "%d", descriptor);
    setenv(descriptor_variable, number, true);
}

void handoff_export_exec_error(const char *message) {
    setenv(exec_error_variable, message, true);
}

// Reads and closes the descriptor whose number is in the environment variable `variable`.
static bool read_inherited_file(const char *variable, Buffer *contents) {
    const char *number = getenv(variable);
    if (!number)
        return false;
    int descriptor = (int)strtol(number, nullptr, 10);
    unsetenv(variable);
    off_t size = lseek(descriptor, 0, SEEK_END);
    if (size <= 0 ||
        pread(descriptor, buffer_reserve(contents, (size_t)size), (size_t)size, 0) != size)
        return false;
    contents->length = (size_t)size;
    close(descriptor);
    return true;
}

bool handoff_import(Handoff *handoff) {
    const char *exec_error = getenv(exec_error_variable);
    buffer_append_text(&handoff->exec_error, exec_error ? exec_error : "");
    unsetenv(exec_error_variable);

    Buffer encoded = {};
    bool is_imported = false;
    if (read_inherited_file(descriptor_variable, &encoded)) {
        is_imported = serialize_handoff(record_open_buffer_reader(&encoded), handoff);
    } else if (read_inherited_file(LEGACY_HANDOFF_VARIABLE, &encoded)) {
        legacy_handoff_convert(&encoded, handoff);
        is_imported = true;
    }
    buffer_wipe(&encoded);
    return is_imported;
}

bool handoff_is_compatible(const char *server_description) {
    return strstr(server_description, HANDOFF_FORMAT) ||
           strstr(server_description, LEGACY_HANDOFF_FORMAT);
}

void handoff_free(Handoff *handoff) {
    buffer_free(&handoff->listeners);
    buffer_wipe(&handoff->clients);
    buffer_free(&handoff->exec_error);
}
