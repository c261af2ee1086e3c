/* Gateways tell each other how many players they have once a round, so that each can give the
 * world's total at once. */
#include "gateway/switchboard/internal.h"

static gboolean is_gone(void *gateway, G_GNUC_UNUSED void *count, void *board)
{
    return directory_route(((switchboard_t *)board)->directory, gateway) == NULL;
}

void head_count_share(switchboard_t *board)
{
    g_hash_table_foreach_remove(board->head_counts, is_gone, board);
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_HEAD_COUNT;
    envelope.head_count = (uint32_t)g_tree_nnodes(board->players);
    board_send_to_peers(board, &envelope);
}

void head_count_note(switchboard_t *board, const char *gateway, uint32_t count)
{
    g_hash_table_insert(board->head_counts, g_strdup(gateway), GUINT_TO_POINTER(count));
}

size_t head_count_elsewhere(const switchboard_t *board)
{
    size_t players = 0;
    GHashTableIter counts;
    g_hash_table_iter_init(&counts, board->head_counts);
    for (void *count; g_hash_table_iter_next(&counts, NULL, &count);) {
        players += GPOINTER_TO_UINT(count);
    }
    return players;
}

world_summary_t switchboard_summary(const switchboard_t *board)
{
    uint64_t here = (uint64_t)g_tree_nnodes(board->players);
    return (world_summary_t){.name = directory_world_name(board->directory),
                             .players = here + head_count_elsewhere(board)};
}
