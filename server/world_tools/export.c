#include "world_tools/export.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "content/world_loader.h"

// Creates the missing parent directories of `path`, which is modified temporarily.
static bool create_parent_directories(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool exists = mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        if (!exists)
            return false;
    }
    return true;
}

static bool write_new_file(const char *path, const EmbeddedFile *contents) {
    FILE *file = fopen(path, "wbx");
    if (!file)
        return false;
    bool is_written = fwrite(contents->bytes, 1, contents->length, file) == contents->length;
    return fclose(file) == 0 && is_written;
}

// Returns null if `directory` is empty or does not exist, and otherwise the reason to reject it.
static const char *get_rejection_reason(const char *directory) {
    DIR *stream = opendir(directory);
    if (!stream)
        return errno == ENOENT && *directory ? nullptr : strerror(errno);
    const struct dirent *entry = readdir(stream);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        entry = readdir(stream);
    const char *rejection_reason =
        entry ? "it is not empty, and existing files are never overwritten" : nullptr;
    closedir(stream);
    return rejection_reason;
}

bool export_builtin_world(const char *output_directory, Buffer *error) {
    const char *rejection_reason = get_rejection_reason(output_directory);
    if (rejection_reason) {
        buffer_format(error, "%s: invalid --export-world directory: %s\n", output_directory,
                      rejection_reason);
        return false;
    }
    Buffer path = {};
    bool is_written = true;
    for (const EmbeddedFile *file = builtin_world_files; is_written && file->path; file++) {
        path.length = 0;
        buffer_format(&path, "%s/%s", output_directory, file->path);
        is_written =
            create_parent_directories(path.bytes) && write_new_file(buffer_get_text(&path), file);
        if (!is_written)
            buffer_format(error, "%s: cannot write file: %s\n", path.bytes, strerror(errno));
    }
    buffer_free(&path);
    return is_written;
}
