#include "content/circle/parse.h"

#include "content/circle/append.h"

static void parse_list(scanner_t *scanner, circle_numbers_t *list, const char *what)
{
    int number = scanner_lone_number(scanner, what);
    while (!scanner->failed && number >= 0) {
        *APPEND(scanner->arena, list->numbers, list->count) = number;
        number = scanner_lone_number(scanner, what);
    }
}

static double parse_factor(scanner_t *scanner)
{
    const char *line = scanner_line(scanner, "a shop's price factor");
    char *end = NULL;
    double factor = g_ascii_strtod(line, &end);
    if (end == line) {
        scanner_fail(scanner, "expected a shop's price factor, not '%.40s'", line);
    }
    return factor;
}

void circle_parse_shop(scanner_t *scanner, circle_record_t *record)
{
    circle_shop_t *shop = (circle_shop_t *)record;
    parse_list(scanner, &shop->products, "what a shop sells");
    shop->sell_factor = parse_factor(scanner);
    shop->buy_factor = parse_factor(scanner);
    while (!scanner->failed) {
        const char *line = scanner_line(scanner, "what a shop buys");
        if (g_str_has_prefix(line, "-1")) {
            break;
        }
        *APPEND(scanner->arena, shop->buys, shop->buy_count) = arena_strdup(scanner->arena, line);
    }
    for (size_t i = 0; i < CIRCLE_SHOP_MESSAGES; i++) {
        shop->messages[i] = scanner_string(scanner, "a shop's message");
    }
    shop->temper = scanner_lone_number(scanner, "a shopkeeper's temper");
    shop->flags = scanner_lone_number(scanner, "a shop's flags");
    shop->keeper = scanner_lone_number(scanner, "a shop's keeper");
    shop->refuses = scanner_lone_number(scanner, "whom a shop refuses");
    parse_list(scanner, &shop->rooms, "a shop's rooms");
    for (size_t i = 0; i < G_N_ELEMENTS(shop->hours); i++) {
        shop->hours[i] = scanner_lone_number(scanner, "a shop's hours");
    }
}
