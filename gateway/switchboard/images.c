#include "gateway/switchboard/images.h"

#include "gateway/switchboard/internal.h"
#include "messages/image_path.h"

#include <string.h>

enum {
    SEARCHES_MAX = 1024,
    DESK_PATIENCE_MS = 2000,
    SEARCH_PATIENCE_MS = 6000,
    /* So an image that a reload has removed is soon gone from here too. */
    KEEP_MS = 60000,
    KEPT_BYTES_MAX = WORLD_IMAGES_MIB_MAX << 20,
};

typedef struct {
    char *path;
    GBytes *content;
    int64_t expires_at_ms;
} kept_t;

typedef struct {
    images_t *images;
    char *path;
    GQueue wishes;
    GPtrArray *desks; /* That have not denied having it. NULL until the search's first turn. */
    guint asked;      /* How many times. */
    int64_t give_up_at_ms;
    alarm_t alarm;
} search_t;

struct image_wish {
    search_t *search;
    GList link;
    image_callback_t callback;
    void *context;
};

struct images {
    switchboard_t *board;
    GHashTable *kept; /* By path. */
    GQueue by_age;
    size_t kept_bytes;
    GHashTable *searches; /* By path. */
    GSequence *alarms;
};

static void kept_free(void *data)
{
    kept_t *kept = data;
    g_free(kept->path);
    g_bytes_unref(kept->content);
    g_free(kept);
}

static void search_free(void *data)
{
    search_t *search = data;
    alarm_cancel(&search->alarm);
    g_clear_pointer(&search->desks, g_ptr_array_unref);
    g_free(search->path);
    g_free(search);
}

images_t *images_new(switchboard_t *board)
{
    images_t *images = g_new0(images_t, 1);
    images->board = board;
    images->kept = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, kept_free);
    images->searches = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, search_free);
    images->alarms = g_sequence_new(NULL);
    return images;
}

void images_free(images_t *images)
{
    g_queue_clear(&images->by_age);
    g_hash_table_unref(images->kept);
    g_hash_table_unref(images->searches);
    g_sequence_free(images->alarms);
    g_free(images);
}

/* Returns when the next one expires. */
static int64_t forget_old_images(images_t *images)
{
    for (const kept_t *oldest; (oldest = g_queue_peek_head(&images->by_age)) != NULL;) {
        if (images->kept_bytes <= KEPT_BYTES_MAX && oldest->expires_at_ms > images->board->now_ms) {
            return oldest->expires_at_ms;
        }
        g_queue_pop_head(&images->by_age);
        images->kept_bytes -= g_bytes_get_size(oldest->content);
        g_hash_table_remove(images->kept, oldest->path);
    }
    return STATION_NO_DEADLINE;
}

static GBytes *keep(images_t *images, const Warren__Image *image)
{
    kept_t *kept = g_new(kept_t, 1);
    kept->path = g_strdup(image->path);
    kept->content = g_bytes_new(image->content.data, image->content.len);
    kept->expires_at_ms = images->board->now_ms + KEEP_MS;
    g_hash_table_insert(images->kept, kept->path, kept);
    g_queue_push_tail(&images->by_age, kept);
    images->kept_bytes += image->content.len;
    return kept->content;
}

void image_wish_cancel(image_wish_t *wish)
{
    g_queue_unlink(&wish->search->wishes, &wish->link);
    g_free(wish);
}

static void end_search(search_t *search, image_outcome_t outcome, GBytes *content)
{
    for (GList *link; (link = g_queue_pop_head_link(&search->wishes)) != NULL;) {
        g_autofree image_wish_t *wish = link->data;
        wish->callback(wish->context, outcome, content);
    }
    g_hash_table_remove(search->images->searches, search->path);
}

static void ask_next_desk(search_t *search)
{
    switchboard_t *board = search->images->board;
    if (search->desks == NULL) {
        search->desks = board_list_desks(board);
        search->give_up_at_ms = board->now_ms + SEARCH_PATIENCE_MS;
    }
    if (search->desks->len == 0 || board->now_ms >= search->give_up_at_ms) {
        end_search(search, IMAGE_UNAVAILABLE, NULL);
        return;
    }
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_IMAGE_QUERY;
    envelope.image_query = search->path;
    board_send(board, search->desks->pdata[search->asked++ % search->desks->len], &envelope);
    alarm_cancel(&search->alarm);
    alarm_set(search->images->alarms, &search->alarm, board->now_ms + DESK_PATIENCE_MS);
}

static search_t *start_search(images_t *images, const char *path)
{
    search_t *search = g_new0(search_t, 1);
    search->images = images;
    search->path = g_strdup(path);
    search->alarm.owner = search;
    alarm_set(images->alarms, &search->alarm, images->board->now_ms);
    g_hash_table_insert(images->searches, search->path, search);
    return search;
}

image_wish_t *switchboard_want_image(switchboard_t *board, const char *path,
                                     image_callback_t callback, void *context)
{
    images_t *images = board->images;
    const kept_t *kept = g_hash_table_lookup(images->kept, path);
    if (kept != NULL) {
        callback(context, IMAGE_FOUND, kept->content);
        return NULL;
    }
    search_t *search = g_hash_table_lookup(images->searches, path);
    if (search == NULL && g_hash_table_size(images->searches) >= SEARCHES_MAX) {
        callback(context, IMAGE_UNAVAILABLE, NULL);
        return NULL;
    }
    image_wish_t *wish = g_new(image_wish_t, 1);
    *wish = (image_wish_t){
        .search = search != NULL ? search : start_search(images, path),
        .link.data = wish,
        .callback = callback,
        .context = context,
    };
    g_queue_push_tail_link(&wish->search->wishes, &wish->link);
    return wish;
}

/* In the middle of a reload, one desk may have an image that another has not. */
void images_on_answer(images_t *images, const char *desk, const Warren__Image *image)
{
    search_t *search = g_hash_table_lookup(images->searches, image->path);
    guint index = 0;
    if (search == NULL || search->desks == NULL ||
        !g_ptr_array_find_with_equal_func(search->desks, desk, g_str_equal, &index)) {
        return;
    }
    g_ptr_array_remove_index(search->desks, index);
    if (image->has_content) {
        end_search(search, IMAGE_FOUND, keep(images, image));
    } else if (search->desks->len == 0) {
        end_search(search, IMAGE_UNKNOWN, NULL);
    } else {
        ask_next_desk(search);
    }
}

int64_t images_wake(images_t *images)
{
    int64_t now_ms = images->board->now_ms;
    for (search_t *due; (due = alarms_take_due(images->alarms, now_ms)) != NULL;) {
        ask_next_desk(due);
    }
    int64_t expiry_ms = forget_old_images(images);
    return MIN(expiry_ms, alarms_next_ms(images->alarms));
}
