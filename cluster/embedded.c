#include "cluster/embedded.h"

#include "messages/codec.h"
#include "messages/errors.h"
#include "messages/mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const char LOCK_FILE[] = "warren.lock";
static const char PLACEMENTS_FILE[] = "directory.pb";
static const char KEY_FILE[] = "cluster.key";
static const char ADDRESSES_FILE[] = "server.address";

int embedded_lock(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, LOCK_FILE, NULL);
    int descriptor = -1;
    if (g_mkdir_with_parents(folder, 0700) == 0) {
        descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    }
    if (descriptor < 0) {
        error_set(error, "cannot use the data folder %s: %s", folder, g_strerror(errno));
        return -1;
    }
    /* Unlike flock's, this kind of lock can be looked at without being taken. */
    struct flock lock = {.l_type = F_WRLCK};
    if (fcntl(descriptor, F_OFD_SETLK, &lock) != 0) {
        bool is_held = errno == EAGAIN || errno == EACCES;
        error_set(error, "cannot lock the data folder %s: %s", folder,
                  is_held ? "another server is using it" : g_strerror(errno));
        close(descriptor);
        return -1;
    }
    return descriptor;
}

bool embedded_read_placements(const char *folder, arena_t *arena, Warren__Placements **placements,
                              GError **error)
{
    *placements = NULL;
    g_autofree char *path = g_build_filename(folder, PLACEMENTS_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return true;
    }
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, error)) {
        return false;
    }
    *placements = codec_unpack(arena, &warren__placements__descriptor, (uint8_t *)bytes, size);
    if (*placements == NULL) {
        return FAIL(error, "%s is damaged; remove it, and it is rebuilt from the shards' files",
                    path);
    }
    return true;
}

/* A file that would not change is left alone, so that a full disk does not stop a start. */
static bool write_file(const char *folder, const char *name, const char *bytes, size_t size,
                       GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *old = NULL;
    size_t old_size = 0;
    if (g_file_get_contents(path, &old, &old_size, NULL) && old_size == size &&
        memcmp(old, bytes, size) == 0) {
        return true;
    }
    return g_file_set_contents_full(path, bytes, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0600, error);
}

bool embedded_write_placements(const char *folder, const Warren__Placements *placements,
                               GError **error)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, &placements->base);
    return write_file(folder, PLACEMENTS_FILE, (char *)packed->data, packed->len, error);
}

bool embedded_load_key(const char *folder, bool may_create, cluster_key_t *key, GError **error)
{
    g_autofree char *path = g_build_filename(folder, KEY_FILE, NULL);
    if (may_create && !g_file_test(path, G_FILE_TEST_EXISTS) && !key_generate(path, error)) {
        return false;
    }
    return key_load(path, key, error);
}

bool embedded_publish(const char *folder, const Warren__ServerAddresses *addresses, GError **error)
{
    json_t *json = mapping_to_json(&addresses->base);
    g_autofree char *text = json_dumps(json, 0);
    json_decref(json);
    return write_file(folder, ADDRESSES_FILE, text, strlen(text), error);
}

void embedded_withdraw(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, ADDRESSES_FILE, NULL);
    unlink(path);
}

static bool check_is_served(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, LOCK_FILE, NULL);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 && errno != ENOENT) {
        return FAIL(error, "cannot read %s: %s", path, g_strerror(errno));
    }
    struct flock lock = {.l_type = F_RDLCK};
    bool is_held =
        descriptor >= 0 && fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    if (descriptor >= 0) {
        close(descriptor);
    }
    return is_held || FAIL(error, "no server is running on the data folder %s", folder);
}

Warren__ServerAddresses *embedded_find_server(const char *folder, arena_t *arena, GError **error)
{
    if (!check_is_served(folder, error)) {
        return NULL;
    }
    g_autofree char *path = g_build_filename(folder, ADDRESSES_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        error_set(error, "the server on %s is starting or stopping", folder);
        return NULL;
    }
    Warren__ServerAddresses *addresses =
        mapping_new_message(arena, &warren__server_addresses__descriptor);
    return mapping_merge_file(arena, &addresses->base, path, error) ? addresses : NULL;
}
