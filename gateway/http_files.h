/* Serves the browser client's files and the world's images. */
#pragma once

#include "gateway/http_exchange.h"

/* Responds, perhaps later, and with 404 if `path` is neither. */
void http_files_serve(exchange_t *exchange, const char *path);
