#include "db/file_probe.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file_access.h"
#include "db/database_file.h"

// Returns an error message, or null if `path` is usable or does not exist.
static const char *find_access_error(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT ? nullptr : strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "not a regular file";
    if (access(path, R_OK | W_OK) != 0)
        return strerror(errno);
    if (geteuid() != 0 && geteuid() != status.st_uid)
        return "another user owns it, so its mode cannot be set to 0600";
    return nullptr;
}

bool db_probe_is_writable(const char *path, Buffer *error) {
    if (!file_access_can_create(path)) {
        buffer_format(error, "cannot create files in its directory: %s", strerror(errno));
        return false;
    }
    char *real_path = realpath(path, nullptr);
    const char *message = nullptr;
    for (int i = 0; real_path && !message && i < DB_FILE_SUFFIX_COUNT; i++) {
        char *file_path = sqlite3_mprintf("%s%s", real_path, db_file_suffixes[i]);
        message = find_access_error(file_path);
        if (message)
            buffer_format(error, "%s: %s", file_path, message);
        sqlite3_free(file_path);
    }
    free(real_path);
    return !message;
}

bool db_probe_is_in_use(const char *path) {
    char *real_path = realpath(path, nullptr);
    // A file that was renamed while open is still locked, but its WAL has the old name.
    bool has_wal = real_path && db_file_has_side_file(real_path, "-wal");
    int fd = has_wal ? open(real_path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    free(real_path);
    if (fd < 0)
        return false;
    bool is_locked = flock(fd, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(fd);
    return is_locked;
}
