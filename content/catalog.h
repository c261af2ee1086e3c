/* The definitions of one kind, such as rooms, by id. */
#pragma once

#include "messages/problems.h"

typedef struct catalog catalog_t;

/* `noun` names the kind in problems. */
catalog_t *catalog_new(const char *noun);
void catalog_free(catalog_t *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(catalog_t, catalog_free)

/* Adds `definition` under the id that its member `*id` holds, or reports why it cannot. */
void catalog_add(catalog_t *catalog, char *const *id, void *definition, problems_t *problems);

/* NULL for an unknown or NULL id. */
void *catalog_find(const catalog_t *catalog, const char *id);

/* Reports that nothing has the id in `*reference`, and which id comes nearest. */
void catalog_report_unknown(catalog_t *catalog, char *const *reference, problems_t *problems);
