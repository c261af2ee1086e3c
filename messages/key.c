#include "messages/key.h"

#include "messages/errors.h"

#include <czmq.h>

enum {
    KEY_BYTES = 32
};

struct key_guard {
    zactor_t *authenticator;
};

bool key_generate(const char *path, GError **error)
{
    cluster_key_t key;
    if (zmq_curve_keypair(key.public_text, key.secret_text) != 0) {
        return FAIL(error, "cannot make a key: %s", zmq_strerror(errno));
    }
    g_autofree char *text = g_strdup_printf("# A Warren cluster's key. Keep it secret.\n"
                                            "curve\n"
                                            "    public-key = \"%s\"\n"
                                            "    secret-key = \"%s\"\n",
                                            key.public_text, key.secret_text);
    return g_file_set_contents_full(
        path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

bool key_load(const char *path, cluster_key_t *key, GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error)) {
        g_prefix_error(error, "cannot read the key: ");
        return false;
    }
    zconfig_t *certificate = zconfig_str_load(text);
    const char *secret =
        certificate != NULL ? zconfig_get(certificate, "curve/secret-key", "") : "";
    bool fits = g_strlcpy(key->secret_text, secret, KEY_TEXT_BYTES) == KEY_TEXT_BYTES - 1;
    zconfig_destroy(&certificate);
    if (!fits || zmq_curve_public(key->public_text, key->secret_text) != 0) {
        return FAIL(error, "%s is not a Warren key", path);
    }
    return true;
}

static void set_key(void *socket, int option, const char *text)
{
    zmq_setsockopt(socket, option, text, KEY_TEXT_BYTES);
}

void key_secure_server(const cluster_key_t *key, void *socket)
{
    zsock_set_zap_domain(socket, "warren");
    zsock_set_curve_server(socket, 1);
    set_key(socket, ZMQ_CURVE_SECRETKEY, key->secret_text);
}

void key_secure_client(const cluster_key_t *key, void *socket)
{
    set_key(socket, ZMQ_CURVE_SERVERKEY, key->public_text);
    set_key(socket, ZMQ_CURVE_PUBLICKEY, key->public_text);
    set_key(socket, ZMQ_CURVE_SECRETKEY, key->secret_text);
}

key_guard_t *key_guard_start(const cluster_key_t *key)
{
    uint8_t public_key[KEY_BYTES];
    const uint8_t no_secret[KEY_BYTES] = {0};
    zmq_z85_decode(public_key, key->public_text);
    zcert_t *certificate = zcert_new_from(public_key, no_secret);
    zcertstore_t *admitted = zcertstore_new(NULL);
    zcertstore_insert(admitted, &certificate);

    key_guard_t *guard = g_new(key_guard_t, 1);
    guard->authenticator = zactor_new(zauth, admitted); /* It takes the store. */
    return guard;
}

void key_guard_stop(key_guard_t *guard)
{
    if (guard != NULL) {
        zactor_destroy(&guard->authenticator);
        g_free(guard);
    }
}
