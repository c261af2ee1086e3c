#include "cluster/etcd.h"

#include "messages/codec.h"

#include <inttypes.h>
#include <string.h>

enum {
    /* By default etcd takes 128 operations and 1.5 MiB. */
    TXN_KEYS_FULL = 100,
    TXN_BYTES_FULL = 512 << 10,
};

typedef struct {
    GBytes *value;    /* NULL for a key that is known to be absent. */
    int64_t revision; /* Of its last change, or at which it was found absent. */
} entry_t;

struct etcd {
    etcd_link_t *link;
    char *root;
    GHashTable *entries;
    GHashTable *changed;
    int64_t loaded_revision;
    uint64_t load_count;
    int64_t lease;
};

struct etcd_txn {
    etcd_t *etcd;
    GPtrArray *required;
    GHashTable *values;
    json_t *writes;
    size_t bytes;
};

static void entry_free(void *data)
{
    entry_t *entry = data;
    g_bytes_unref(entry->value);
    g_free(entry);
}

etcd_t *etcd_new(const etcd_options_t *options)
{
    etcd_t *etcd = g_new0(etcd_t, 1);
    etcd->link = etcd_link_new(options);
    etcd->root = g_strconcat(options->prefix, "/@", NULL);
    etcd->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
    etcd->changed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return etcd;
}

void etcd_free(etcd_t *etcd)
{
    etcd_link_free(etcd->link);
    g_free(etcd->root);
    g_hash_table_unref(etcd->entries);
    g_hash_table_unref(etcd->changed);
    g_free(etcd);
}

etcd_link_t *etcd_link(etcd_t *etcd)
{
    return etcd->link;
}

/* In etcd's JSON, bytes are base64, 64-bit numbers are strings, and what is zero is left out. */

static json_t *from_bytes(const void *bytes, size_t size)
{
    g_autofree char *text = g_base64_encode(bytes, size);
    return json_string(text);
}

static json_t *from_number(int64_t number)
{
    return json_sprintf("%" PRId64, number);
}

static const char *text_at(const json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text != NULL ? text : "";
}

static int64_t number_at(const json_t *object, const char *name)
{
    return g_ascii_strtoll(text_at(object, name), NULL, 10);
}

static GBytes *bytes_at(const json_t *object, const char *name)
{
    size_t size = 0;
    guchar *bytes = g_base64_decode(text_at(object, name), &size);
    return g_bytes_new_take(bytes, size);
}

static int64_t revision_of(const json_t *reply)
{
    return number_at(json_object_get(reply, "header"), "revision");
}

static json_t *one_key(const etcd_t *etcd, const char *key)
{
    g_autofree char *whole = g_strconcat(etcd->root, key, NULL);
    return json_pack("{s:o}", "key", from_bytes(whole, strlen(whole)));
}

static json_t *key_range(const etcd_t *etcd, const char *start)
{
    g_autofree char *end = g_strconcat(etcd->root, start, NULL);
    end[strlen(end) - 1]++;
    json_t *range = one_key(etcd, start);
    json_object_set_new(range, "range_end", from_bytes(end, strlen(end)));
    return range;
}

/* Takes `value`. A transaction's reply can overtake the watch, so older news is ignored. */
static void note(etcd_t *etcd, const char *key, GBytes *value, int64_t revision)
{
    const entry_t *known = g_hash_table_lookup(etcd->entries, key);
    if (known != NULL && known->revision >= revision) {
        g_bytes_unref(value);
        return;
    }
    entry_t entry = {value, revision};
    g_hash_table_insert(etcd->entries, g_strdup(key), g_memdup2(&entry, sizeof(entry)));
    g_hash_table_add(etcd->changed, g_strdup(key));
}

static void note_pair(etcd_t *etcd, const json_t *pair, bool is_deleted)
{
    g_autoptr(GBytes) name = bytes_at(pair, "key");
    g_autofree char *whole = g_strndup(g_bytes_get_data(name, NULL), g_bytes_get_size(name));
    if (whole == NULL || !g_str_has_prefix(whole, etcd->root)) {
        return;
    }
    const char *key = whole + strlen(etcd->root);
    int64_t revision = number_at(pair, "mod_revision");
    note(etcd, key, is_deleted ? NULL : bytes_at(pair, "value"), revision);
    const entry_t *entry = g_hash_table_lookup(etcd->entries, key);
    if (is_deleted && entry->revision == revision) {
        g_hash_table_remove(etcd->entries, key);
    }
}

bool etcd_load(etcd_t *etcd, const char *start, GError **error)
{
    etcd_link_close_stream(etcd->link);
    json_auto_t *reply = etcd_link_call(etcd->link, "kv/range", key_range(etcd, start), error);
    if (reply == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) old = etcd_keys(etcd, "");
    for (guint i = 0; i < old->len; i++) {
        g_hash_table_add(etcd->changed, g_strdup(old->pdata[i]));
    }
    g_hash_table_remove_all(etcd->entries);
    const json_t *pairs = json_object_get(reply, "kvs");
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        note_pair(etcd, json_array_get(pairs, i), false);
    }
    etcd->loaded_revision = revision_of(reply);
    etcd->load_count++;
    return true;
}

/* Takes `reply`. */
static void take_events(etcd_t *etcd, json_t *reply)
{
    const json_t *result = json_object_get(reply, "result");
    const json_t *events = json_object_get(result, "events");
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        note_pair(etcd, json_object_get(event, "kv"),
                  strcmp(text_at(event, "type"), "DELETE") == 0);
    }
    /* The connection stays open for a watch that compaction has cancelled, and for one that began
     * on an etcd that was emptied since the load, whose first revision may never come. */
    if (json_is_true(json_object_get(result, "canceled")) ||
        revision_of(result) < etcd->loaded_revision) {
        etcd_link_close_stream(etcd->link);
    }
    json_decref(reply);
}

bool etcd_follow(etcd_t *etcd, GError **error)
{
    for (json_t *reply; (reply = etcd_link_read_stream(etcd->link)) != NULL;) {
        take_events(etcd, reply);
    }
    if (etcd_link_is_streaming(etcd->link)) {
        return true;
    }
    if (!etcd_load(etcd, "", error)) {
        return false;
    }
    json_t *watch = key_range(etcd, "");
    json_object_set_new(watch, "start_revision", from_number(etcd->loaded_revision + 1));
    etcd_link_open_stream(etcd->link, "watch", json_pack("{s:o}", "create_request", watch));
    return true;
}

GBytes *etcd_get(const etcd_t *etcd, const char *key)
{
    const entry_t *entry = g_hash_table_lookup(etcd->entries, key);
    return entry != NULL ? entry->value : NULL;
}

GPtrArray *etcd_keys(const etcd_t *etcd, const char *start)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, etcd->entries);
    for (char *key; g_hash_table_iter_next(&entries, (void **)&key, NULL);) {
        if (g_str_has_prefix(key, start) && etcd_get(etcd, key) != NULL) {
            g_ptr_array_add(keys, g_strdup(key));
        }
    }
    return keys;
}

GPtrArray *etcd_take_changes(etcd_t *etcd)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter changed;
    g_hash_table_iter_init(&changed, etcd->changed);
    for (char *key; g_hash_table_iter_next(&changed, (void **)&key, NULL);) {
        g_ptr_array_add(keys, key);
        g_hash_table_iter_steal(&changed);
    }
    return keys;
}

uint64_t etcd_load_count(const etcd_t *etcd)
{
    return etcd->load_count;
}

static json_t *call_on_lease(etcd_t *etcd, const char *method, GError **error)
{
    return etcd_link_call(etcd->link, method, json_pack("{s:o}", "ID", from_number(etcd->lease)),
                          error);
}

bool etcd_keep_lease(etcd_t *etcd, GError **error)
{
    if (etcd->lease != 0) {
        json_auto_t *renewal = call_on_lease(etcd, "lease/keepalive", error);
        if (renewal == NULL || number_at(renewal, "TTL") > 0) {
            return renewal != NULL;
        }
        /* More than the lease may be gone. */
        etcd_link_close_stream(etcd->link);
    }
    json_auto_t *grant =
        etcd_link_call(etcd->link, "lease/grant", json_pack("{s:i}", "TTL", ETCD_LEASE_S), error);
    etcd->lease = number_at(grant, "ID");
    return grant != NULL;
}

bool etcd_revoke_lease(etcd_t *etcd, GError **error)
{
    json_auto_t *reply = call_on_lease(etcd, "lease/revoke", error);
    etcd->lease = 0;
    return reply != NULL;
}

etcd_txn_t *etcd_txn_new(etcd_t *etcd)
{
    etcd_txn_t *txn = g_new0(etcd_txn_t, 1);
    txn->etcd = etcd;
    txn->required = g_ptr_array_new_with_free_func(g_free);
    txn->values =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    txn->writes = json_array();
    return txn;
}

void etcd_txn_free(etcd_txn_t *txn)
{
    g_ptr_array_unref(txn->required);
    g_hash_table_unref(txn->values);
    json_decref(txn->writes);
    g_free(txn);
}

void etcd_txn_require(etcd_txn_t *txn, const char *key)
{
    if (!g_ptr_array_find_with_equal_func(txn->required, key, g_str_equal, NULL)) {
        g_ptr_array_add(txn->required, g_strdup(key));
    }
}

static void put(etcd_txn_t *txn, const char *key, const ProtobufCMessage *value, int64_t lease)
{
    GByteArray *packed = g_byte_array_new();
    codec_pack(packed, value);
    json_t *request = one_key(txn->etcd, key);
    json_object_set_new(request, "value", from_bytes(packed->data, packed->len));
    json_object_set_new(request, "lease", from_number(lease));
    json_array_append_new(txn->writes, json_pack("{s:o}", "request_put", request));
    txn->bytes += packed->len;
    g_hash_table_insert(txn->values, g_strdup(key), g_byte_array_free_to_bytes(packed));
    etcd_txn_require(txn, key);
}

void etcd_txn_put(etcd_txn_t *txn, const char *key, const ProtobufCMessage *value)
{
    put(txn, key, value, 0);
}

void etcd_txn_put_leased(etcd_txn_t *txn, const char *key, const ProtobufCMessage *value)
{
    put(txn, key, value, txn->etcd->lease);
}

void etcd_txn_delete_all(etcd_txn_t *txn, const char *start)
{
    json_array_append_new(txn->writes,
                          json_pack("{s:o}", "request_delete_range", key_range(txn->etcd, start)));
}

bool etcd_txn_is_empty(const etcd_txn_t *txn)
{
    return json_array_size(txn->writes) == 0;
}

bool etcd_txn_is_full(const etcd_txn_t *txn)
{
    return txn->required->len >= TXN_KEYS_FULL || txn->bytes >= TXN_BYTES_FULL;
}

static json_t *request_of(const etcd_txn_t *txn)
{
    json_t *conditions = json_array();
    json_t *reads = json_array();
    for (guint i = 0; i < txn->required->len; i++) {
        const char *key = txn->required->pdata[i];
        const entry_t *entry = g_hash_table_lookup(txn->etcd->entries, key);
        int64_t revision = entry != NULL && entry->value != NULL ? entry->revision : 0;
        json_t *condition = one_key(txn->etcd, key);
        json_object_set_new(condition, "target", json_string("MOD"));
        json_object_set_new(condition, "mod_revision", from_number(revision));
        json_array_append_new(conditions, condition);
        json_array_append_new(reads, json_pack("{s:o}", "request_range", one_key(txn->etcd, key)));
    }
    return json_pack("{s:o, s:O, s:o}", "compare", conditions, "success", txn->writes, "failure",
                     reads);
}

bool etcd_txn_commit(etcd_txn_t *txn, bool *is_applied, GError **error)
{
    json_auto_t *reply = etcd_link_call(txn->etcd->link, "kv/txn", request_of(txn), error);
    *is_applied = json_is_true(json_object_get(reply, "succeeded"));
    for (guint i = 0; reply != NULL && i < txn->required->len; i++) {
        const char *key = txn->required->pdata[i];
        GBytes *value = g_hash_table_lookup(txn->values, key);
        const json_t *read = json_array_get(json_object_get(reply, "responses"), i);
        const json_t *pair =
            json_array_get(json_object_get(json_object_get(read, "response_range"), "kvs"), 0);
        if (pair != NULL) {
            note_pair(txn->etcd, pair, false);
        } else if (!*is_applied) {
            note(txn->etcd, key, NULL, revision_of(reply));
        } else if (value != NULL) {
            note(txn->etcd, key, g_bytes_ref(value), revision_of(reply));
        }
    }
    return reply != NULL;
}
