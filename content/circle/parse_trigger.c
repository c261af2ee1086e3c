#include "content/circle/parse.h"

void circle_parse_trigger(scanner_t *scanner, G_GNUC_UNUSED circle_record_t *record)
{
    scanner_string(scanner, "a trigger's name");
    scanner_fields(scanner, "a trigger's type", 2, SIZE_MAX);
    scanner_string(scanner, "a trigger's arguments");
    scanner_string(scanner, "a trigger's script");
}
