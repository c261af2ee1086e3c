/* The commands whose operands do not simply fill a message's fields in turn. Each takes the words
 * after the command's own, and returns its field of AdminRequest, or NULL if they do not fit. */
#pragma once

#include <jansson.h>

json_t *operands_of_give(char *const *words);
json_t *operands_of_flag(char *const *words);
json_t *operands_of_rights(char *const *words);
json_t *operands_of_variable(char *const *words);
json_t *operands_of_furnishing(char *const *words);
json_t *operands_of_survey(char *const *words);
json_t *operands_of_sentence(char *const *words);
json_t *operands_of_role(char *const *words);
json_t *operands_of_log(char *const *words);
json_t *operands_of_rebalance(char *const *words);
