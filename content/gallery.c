#include "content/gallery.h"

#include "content/attachments.h"
#include "content/world.h"
#include "messages/image_path.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyz"

enum {
    SHORT_COLOUR_DIGITS = 3,
    COLOUR_DIGITS = 6,
};

struct gallery {
    GHashTable *images;  /* A path on the web port to GBytes. */
    GHashTable *by_file; /* A file's path to that path. Both are in the world's arena. */
    size_t size;
};

typedef struct {
    gallery_t *gallery;
    const attachments_t *files;
    arena_t *arena;
    problems_t *problems;
} reader_t;

static bool is_given(const reader_t *reader, char *const *value)
{
    return *value != NULL && problems_is_sound(reader->problems, value);
}

static void check_shape(const reader_t *reader, char *const *value)
{
    const char *shape = *value;
    size_t length = strlen(shape);
    if (!g_ascii_islower(shape[0]) || strspn(shape, LETTERS "0123456789_-") != length ||
        length > CONTENT_ID_BYTES_MAX) {
        problems_add_at(reader->problems, value,
                        "shape: must be one word in lower case, such as crate, of at most %d bytes",
                        CONTENT_ID_BYTES_MAX);
    }
}

static void read_colour(const reader_t *reader, const char *key, char **value)
{
    const char *digits = *value + 1;
    size_t count = **value == '#' ? strspn(digits, "0123456789abcdefABCDEF") : 0;
    if ((count != SHORT_COLOUR_DIGITS && count != COLOUR_DIGITS) || digits[count] != '\0') {
        problems_add_at(reader->problems, value,
                        "%s: '%s' is not a colour; write \"#rgb\" or \"#rrggbb\", with the quotes",
                        key, *value);
        return;
    }
    char *colour = arena_strdup(reader->arena, "#rrggbb");
    for (size_t i = 0; i < COLOUR_DIGITS; i++) {
        colour[i + 1] = g_ascii_tolower(digits[i * count / COLOUR_DIGITS]);
    }
    *value = colour;
}

/* Returns its path on the web port, or NULL with a problem. */
static char *load_image(const reader_t *reader, char **value, const char *file)
{
    gallery_t *gallery = reader->gallery;
    g_autoptr(GError) error = NULL;
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(file, &bytes, &size, &error)) {
        problems_add_at(reader->problems, value, "image: %s", error->message);
        return NULL;
    }
    g_autofree char *path = image_path_of(bytes, size);
    if (path == NULL) {
        problems_add_at(reader->problems, value, "image: '%s' is not a PNG, JPEG, WebP or GIF",
                        *value);
        return NULL;
    }
    if (gallery->size + size > (size_t)WORLD_IMAGES_MIB_MAX << 20) {
        problems_add_at(reader->problems, value, "image: a world holds at most %d MiB of images",
                        WORLD_IMAGES_MIB_MAX);
        return NULL;
    }
    char *kept = arena_strdup(reader->arena, path);
    gallery->size += size;
    g_hash_table_insert(gallery->images, kept, g_bytes_new_take(g_steal_pointer(&bytes), size));
    g_hash_table_insert(gallery->by_file, arena_strdup(reader->arena, file), kept);
    return kept;
}

static void read_image(const reader_t *reader, char **value)
{
    g_autofree char *name = attachments_name(reader->files, value);
    if (name == NULL) {
        return;
    }
    g_autofree char *file = g_strconcat(reader->files->folder, name, NULL);
    char *path = g_hash_table_lookup(reader->gallery->by_file, file);
    if (path == NULL && attachments_check(reader->files, value, name)) {
        path = load_image(reader, value, file);
    }
    if (path != NULL) {
        *value = path;
    }
}

static void read_art(const reader_t *reader, Warren__Art *art)
{
    if (art == NULL) {
        return;
    }
    if (is_given(reader, &art->shape)) {
        check_shape(reader, &art->shape);
    }
    if (is_given(reader, &art->colour)) {
        read_colour(reader, "colour", &art->colour);
    }
    if (is_given(reader, &art->accent)) {
        read_colour(reader, "accent", &art->accent);
    }
    if (is_given(reader, &art->image)) {
        read_image(reader, &art->image);
    }
}

gallery_t *gallery_read(const char *path, Warren__WorldFile *content, arena_t *arena,
                        problems_t *problems)
{
    static const attachment_kind_t images = {"image", ".", IMAGE_KIB_MAX};
    gallery_t *gallery = g_new0(gallery_t, 1);
    gallery->images =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    gallery->by_file = g_hash_table_new(g_str_hash, g_str_equal);

    g_autoptr(attachments_t) files = attachments_new(path, &images, problems);
    const reader_t reader = {gallery, files, arena, problems};
    for (size_t i = 0; i < content->n_zones; i++) {
        read_art(&reader, content->zones[i]->art);
    }
    for (size_t i = 0; i < content->n_rooms; i++) {
        read_art(&reader, content->rooms[i]->art);
    }
    for (size_t i = 0; i < content->n_room_templates; i++) {
        read_art(&reader, content->room_templates[i]->art);
    }
    for (size_t i = 0; i < content->n_items; i++) {
        read_art(&reader, content->items[i]->art);
    }
    for (size_t i = 0; i < content->n_objects; i++) {
        read_art(&reader, content->objects[i]->art);
    }
    for (size_t i = 0; i < content->n_creatures; i++) {
        read_art(&reader, content->creatures[i]->art);
    }
    return gallery;
}

void gallery_free(gallery_t *gallery)
{
    g_hash_table_unref(gallery->images);
    g_hash_table_unref(gallery->by_file);
    g_free(gallery);
}

GBytes *gallery_image(const gallery_t *gallery, const char *path)
{
    return g_hash_table_lookup(gallery->images, path);
}

GList *gallery_files(const gallery_t *gallery)
{
    return g_hash_table_get_keys(gallery->by_file);
}
