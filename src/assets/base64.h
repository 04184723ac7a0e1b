// Base64, as in RFC 4648.
#ifndef GR_ASSETS_BASE64_H
#define GR_ASSETS_BASE64_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// White space is skipped and padding is optional. `bytes` has room for 3/4 of the text's length.
bool gr_base64_decode(const char *text, uint8_t *bytes, size_t *size);

#endif
