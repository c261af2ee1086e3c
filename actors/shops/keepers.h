/* Finding shopkeepers, and what buying and selling share. */
#pragma once

#include "actors/verbs/verb.h"

const Warren__ShopDef *keeper_shop(const entity_t *keeper);
const Warren__ItemDef *keeper_currency(const deed_t *deed, const entity_t *keeper);

/* The room's shopkeepers that `name` names, or all for NULL; one of each template. Those who can
 * serve just now come first. If there are none at all, it refuses. */
entity_list_t keepers_named(deed_t *deed, const char *name);

/* Whether the shop is open and neither party is fighting. If not, it refuses. */
bool keeper_check_service(deed_t *deed, const entity_t *keeper);

/* The keeper's name, to begin a sentence. */
const char *keeper_subject(const deed_t *deed, const entity_t *keeper);

/* An amount of the keeper's currency, such as "30 gold coins". */
const char *keeper_money(const deed_t *deed, const entity_t *keeper, uint64_t amount);

/* Such as "a dagger (x3)". */
const char *keeper_goods(const deed_t *deed, const char *name, uint64_t quantity);
