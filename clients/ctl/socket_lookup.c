#include "socket_lookup.h"

#include <endian.h>
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "admin_protocol/protocol.h"
#include "base/database_id.h"

// The start of an SQLite file: https://www.sqlite.org/fileformat2.html#the_database_header
typedef struct {
    uint8_t bytes_0_to_17[18];
    uint8_t write_version;
    uint8_t bytes_19_to_67[49];
    uint32_t application_id; // big-endian
} SqliteHeader;

static constexpr uint8_t WRITE_VERSION_WAL = 2;

// A server leaves its database in WAL mode. A backup is not in that mode, so it does not count.
static bool is_server_database(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (strcmp(path, DATABASE_DEFAULT_NAME) == 0)
        return true;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    SqliteHeader header;
    bool is_complete = read(fd, &header, sizeof header) == sizeof header;
    close(fd);
    return is_complete && header.write_version == WRITE_VERSION_WAL &&
           be32toh(header.application_id) == DATABASE_APPLICATION_ID;
}

static bool report_local_database(Buffer *error) {
    glob_t files = {};
    glob("*", 0, nullptr, &files);
    bool is_found = false;
    for (size_t i = 0; !is_found && i < files.gl_pathc; i++) {
        is_found = is_server_database(files.gl_pathv[i]);
        if (is_found)
            buffer_format(error,
                          "this directory's server is not running: %s has no socket beside it",
                          files.gl_pathv[i]);
    }
    globfree(&files);
    return is_found;
}

// Returns whether `pattern` matches anything. Several matches are an error.
static bool match_socket(const char *pattern, Buffer *path, Buffer *error) {
    glob_t sockets = {};
    bool is_found = glob(pattern, 0, nullptr, &sockets) == 0;
    if (sockets.gl_pathc == 1)
        buffer_append_text(path, sockets.gl_pathv[0]);
    else if (is_found)
        buffer_format(error, "several servers have sockets, such as %s and %s", sockets.gl_pathv[0],
                      sockets.gl_pathv[1]);
    globfree(&sockets);
    return is_found;
}

bool socket_lookup_find(Buffer *path, Buffer *error) {
    // The last default makes connect() report why PACKAGE_DIRECTORY could not be searched.
    if (!match_socket("*" ADMIN_SOCKET_SUFFIX, path, error) && !report_local_database(error) &&
        !match_socket(PACKAGE_DIRECTORY "/*" ADMIN_SOCKET_SUFFIX, path, error))
        buffer_append_text(path, PACKAGE_DIRECTORY "/" DATABASE_DEFAULT_NAME ADMIN_SOCKET_SUFFIX);
    return path->length > 0;
}
