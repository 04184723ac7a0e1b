// Decodes base64.
#include "assets/base64.h"

#include <string.h>

static int sextet(char c) {
    return c >= 'A' && c <= 'Z'   ? c - 'A'
           : c >= 'a' && c <= 'z' ? c - 'a' + 26
           : c >= '0' && c <= '9' ? c - '0' + 52
           : c == '+'             ? 62
           : c == '/'             ? 63
                                  : -1;
}

bool gr_base64_decode(const char *text, uint8_t *bytes, size_t *size) {
    uint32_t bits = 0;
    *size = 0;
    for (int held = 0; *text && *text != '='; text++) {
        int digit = sextet(*text);
        if (digit < 0 && !strchr(" \t\r\n", *text))
            break;
        if (digit < 0)
            continue;
        bits = bits << 6 | (uint32_t)digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> held);
        }
    }
    return !text[strspn(text, "= \t\r\n")];
}
