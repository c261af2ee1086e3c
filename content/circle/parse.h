/* A parser for each kind of record. It reads what follows the `#NUMBER` line into a zeroed struct
 * of its kind, which starts with `record`. */
#pragma once

#include "content/circle/scanner.h"

void circle_parse_zone(scanner_t *scanner, circle_record_t *record);
void circle_parse_room(scanner_t *scanner, circle_record_t *record);
void circle_parse_object(scanner_t *scanner, circle_record_t *record);
void circle_parse_mob(scanner_t *scanner, circle_record_t *record);
void circle_parse_shop(scanner_t *scanner, circle_record_t *record);
void circle_parse_trigger(scanner_t *scanner, circle_record_t *record);
