#include "admin_protocol/unix_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/alloc.h"

static void close_preserving_errno(int descriptor) {
    int error = errno;
    if (descriptor >= 0)
        close(descriptor);
    errno = error;
}

// sun_path holds only about 100 bytes, so a longer `path` is reached through a descriptor of its
// directory, which the caller must close.
static bool build_address(const char *path, struct sockaddr_un *address, int *directory_fd) {
    const char *slash = strrchr(path, '/');
    size_t capacity = sizeof address->sun_path;
    size_t length = (size_t)snprintf(address->sun_path, capacity, "%s", path);
    if (length >= capacity && slash) {
        char *directory_path = alloc_string(path);
        directory_path[slash - path + 1] = '\0';
        *directory_fd = open(directory_path, O_PATH | O_CLOEXEC);
        free(directory_path);
        if (*directory_fd < 0)
            return false;
        length = (size_t)snprintf(address->sun_path, capacity, "/proc/self/fd/%d%s", *directory_fd,
                                  slash);
    }
    if (length >= capacity)
        errno = ENAMETOOLONG;
    return length < capacity;
}

static int open_socket(const char *path, bool is_server) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const struct sockaddr *generic_address = (struct sockaddr *)&address;
    int directory_fd = -1;
    int fd = build_address(path, &address, &directory_fd)
                 ? socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)
                 : -1;
    // On Linux, bind() creates the file with the mode of the socket.
    bool is_open = fd >= 0 && (is_server ? fchmod(fd, S_IRUSR | S_IWUSR) == 0 &&
                                               bind(fd, generic_address, sizeof address) == 0
                                         : connect(fd, generic_address, sizeof address) == 0);
    close_preserving_errno(directory_fd);
    if (!is_open)
        close_preserving_errno(fd);
    return is_open ? fd : -1;
}

int unix_socket_connect(const char *path) {
    return open_socket(path, false);
}

int unix_socket_bind(const char *path) {
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISSOCK(status.st_mode)) {
        int probe = unix_socket_connect(path);
        if (probe < 0 && errno == ECONNREFUSED)
            unlink(path);
        close_preserving_errno(probe);
    }
    return open_socket(path, true);
}
