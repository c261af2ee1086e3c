/* Stands in for Criterion in the fuzzer, which has a `main` of its own. A failed assertion aborts,
 * and libFuzzer then keeps the input. */
#pragma once

/* A message is optional. */
#pragma clang diagnostic ignored "-Wgnu-zero-variadic-macro-arguments"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define STANDIN_FAIL(condition, ...)                                           \
    do {                                                                       \
        fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, condition); \
        fprintf(stderr, "  " __VA_ARGS__);                                     \
        fputc('\n', stderr);                                                   \
        abort();                                                               \
    } while (0)

#define cr_assert(condition, ...)                  \
    do {                                           \
        if (!(condition)) {                        \
            STANDIN_FAIL(#condition, __VA_ARGS__); \
        }                                          \
    } while (0)

#define cr_assert_fail(...) STANDIN_FAIL("", __VA_ARGS__)
#define cr_assert_eq(left, right, ...) cr_assert((left) == (right), __VA_ARGS__)
#define cr_assert_lt(left, right, ...) cr_assert((left) < (right), __VA_ARGS__)
#define cr_assert_gt(left, right, ...) cr_assert((left) > (right), __VA_ARGS__)
#define cr_assert_null(value, ...) cr_assert((value) == NULL, __VA_ARGS__)
#define cr_assert_not_null(value, ...) cr_assert((value) != NULL, __VA_ARGS__)
