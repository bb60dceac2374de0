#include "net/ssh/host_key.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Writes a temporary file and renames it, so that a crash leaves either a complete key or none.
static bool create_key_file(const char *path, Buffer *error) {
    Buffer temporary_path = {};
    buffer_format(&temporary_path, "%s.XXXXXX", path);
    ssh_key key = nullptr;
    int fd = mkstemp(temporary_path.bytes);
    bool succeeded = fd >= 0 && ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key) == SSH_OK &&
                     ssh_pki_export_privkey_file(key, nullptr, nullptr, nullptr,
                                                 temporary_path.bytes) == SSH_OK &&
                     fsync(fd) == 0 && lseek(fd, 0, SEEK_END) > 0 &&
                     rename(temporary_path.bytes, path) == 0;
    if (!succeeded)
        buffer_format(error, "cannot create the SSH host key %s: %s", path, strerror(errno));
    if (fd >= 0) {
        close(fd);
        unlink(temporary_path.bytes);
    }
    ssh_key_free(key);
    buffer_free(&temporary_path);
    return succeeded;
}

ssh_key host_key_load(const char *path, bool is_dry_run, Buffer *error) {
    ssh_key key = nullptr;
    bool is_missing = access(path, F_OK) < 0 && errno == ENOENT;
    if (is_missing && is_dry_run && ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key) == SSH_OK)
        return key;
    if (is_missing && !is_dry_run && !create_key_file(path, error))
        return nullptr;
    // The empty passphrase prevents libssh from prompting for one.
    if (ssh_pki_import_privkey_file(path, "", nullptr, nullptr, &key) == SSH_OK)
        return key;
    buffer_format(error, "cannot use the SSH host key %s: %s", path,
                  access(path, R_OK) < 0 ? strerror(errno)
                                         : "expected a private key without a passphrase");
    return nullptr;
}
