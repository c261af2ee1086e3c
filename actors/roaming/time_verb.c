#include "actors/roaming/time_verb.h"

#include "actors/world/commons.h"

void verb_time(deed_t *deed)
{
    deed->reply.body_case = WARREN__REPLY__BODY_TIME;
    deed->reply.time = commons_time(deed->step);
}
