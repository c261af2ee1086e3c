/* The rules that a world's definitions must keep, alone and among each other.
 *
 * After an earlier problem any field may be unset, required or not. */
#pragma once

#include "content/catalog.h"
#include "content/sources.h"

typedef struct {
    catalog_t *rooms;
    catalog_t *items;
    const sources_t *sources;
    problems_t *problems;
} checker_t;

void checks_run(const checker_t *checker, const Warren__WorldFile *content);

/* The definition that `*reference` names. If there is none, that is reported and it is NULL. */
const void *checks_resolve(const checker_t *checker, catalog_t *catalog, char *const *reference);

void checks_run_on_loot(const checker_t *checker, const Warren__RoomDef *room);
