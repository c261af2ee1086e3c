/* `warren keygen`: makes a cluster's key. */
#include "cli/commands.h"
#include "messages/errors.h"
#include "messages/key.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool create_key(const char *path, GError **error)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0 && errno == EEXIST) {
        return FAIL(error, "%s already exists, and a key is never overwritten", path);
    }
    if (descriptor < 0) {
        return FAIL(error, "cannot create %s: %s", path, g_strerror(errno));
    }
    close(descriptor);
    if (!key_generate(path, error)) {
        unlink(path);
        return false;
    }
    return true;
}

int command_keygen(int argc, char **argv)
{
    const GOptionEntry none[] = {G_OPTION_ENTRY_NULL};
    usage_t usage = {.operands = "FILE",
                     .summary = "Makes the key that a cluster's nodes and operators share.",
                     .options = none,
                     .operands_min = 1,
                     .operands_max = 1};
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_USAGE;
    }
    g_autoptr(GError) error = NULL;
    return create_key(argv[1], &error) ? STATUS_OK : command_failed(error);
}
