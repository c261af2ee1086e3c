/* A private folder that is filled under another name, and then appears whole or not at all. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct draft_folder draft_folder_t;

/* Makes it beside `destination`, which must be absent or an empty folder. */
draft_folder_t *draft_folder_new(const char *destination, GError **error);

/* Unless it was published, removes it with its files and any folders that were made above it. */
void draft_folder_free(draft_folder_t *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(draft_folder_t, draft_folder_free)

const char *draft_folder_path(const draft_folder_t *draft);

/* Renames it, durably. Its files must have been synced. */
bool draft_folder_publish(draft_folder_t *draft, GError **error);
