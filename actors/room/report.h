/* Rooms and entities as the operator sees them. Nothing here changes one, and reports are in the
 * step's scratch memory. */
#pragma once

#include "actors/room/entity.h"

/* The last moment of the year 9999. What is due after it never comes. */
#define REPORT_TIME_MAX_MS INT64_C(253402300799999)

/* Sets a report's time, or leaves it absent if that is never. */
#define REPORT_TIME(report, field, at_ms) \
    ((report)->field = (at_ms), (report)->has_##field = (report)->field <= REPORT_TIME_MAX_MS)

/* The same for a record's optional time, which may be absent too. */
#define REPORT_STORED_TIME(report, field, record) \
    REPORT_TIME(report, field, (record)->has_##field ? (record)->field : STEP_NEVER)

Warren__RoomReport *report_room(const room_t *room, step_t *step);
Warren__EntityReport *report_entity(const room_t *room, const entity_t *entity, step_t *step);

/* `lines` has space for the whole list after its first `*count`. */
void report_append_lines(Warren__EntityLine **lines, size_t *count, entity_list_t list,
                         step_t *step);
