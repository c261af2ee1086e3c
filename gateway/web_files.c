#include "gateway/web_files.h"

#include "messages/embedded.h"

#include <string.h>

#define FOLDER "gateway/web"

enum {
    TAG_DIGITS = 20,
};

static const struct {
    const char *extension;
    const char *type;
} types[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".ts", "text/plain; charset=utf-8"},
    {".json", "application/json"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
    {".webp", "image/webp"},
    {".gif", "image/gif"},
};

const char *web_file_type(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_has_suffix(name, types[i].extension)) {
            return types[i].type;
        }
    }
    return "application/octet-stream";
}

static void *index_files(G_GNUC_UNUSED void *unused)
{
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    for (const embedded_t *source = embedded_files; source->path != NULL; source++) {
        if (g_str_has_prefix(source->path, FOLDER "/")) {
            web_file_t *file = g_new(web_file_t, 1);
            file->type = web_file_type(source->path);
            file->content = g_bytes_new_static(source->bytes, source->size);
            g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file->content);
            file->tag = g_strdup_printf("\"%.*s\"", TAG_DIGITS, hash);
            g_hash_table_insert(files, (char *)source->path + strlen(FOLDER), file);
        }
    }
    return files;
}

const web_file_t *web_file_find(const char *path)
{
    static GOnce files = G_ONCE_INIT;
    g_autofree char *name =
        g_strconcat(path, g_str_has_suffix(path, "/") ? "index.html" : "", NULL);
    return g_hash_table_lookup(g_once(&files, index_files, NULL), name);
}
