/* Turns a CircleMUD or tbaMUD `lib/world` folder into a world's folder. */
#pragma once

#include "content/census.h"
#include "content/circle/omissions.h"

typedef struct {
    const char *source;
    const char *destination; /* Absent or empty. */
    const char *encoding;    /* As iconv knows it; NULL for UTF-8. */
} import_request_t;

typedef struct {
    census_t census;
    size_t omitted[OMISSION_KINDS];
} import_result_t;

/* Makes the whole world, which passes every check, or adds to `problems` and makes nothing. */
bool circle_import(const import_request_t *request, import_result_t *result, problems_t *problems,
                   problems_t *warnings);
