// Changes JSON and XML a whole value, member or element at a time, so that most results still
// parse.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *input, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *input, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed);

typedef enum kind {
    NUMBER,
    STRING,
    MEMBER, // "key": value
    BRACKETS,
    ELEMENT,
    KINDS
} kind;

typedef struct span {
    const uint8_t *at, *end;
} span;

static size_t below(uint64_t *random, size_t limit) {
    *random = *random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)(*random >> 33) % limit;
}

static size_t length_of(span s) {
    return (size_t)(s.end - s.at);
}

static bool is_any(span s, const char *set) {
    return s.at < s.end && *s.at && strchr(set, *s.at);
}

static const uint8_t *past(span s, const char *set) {
    while (is_any(s, set))
        s.at++;
    return s.at;
}

static const uint8_t *past_string(span s) {
    const uint8_t *quote = memchr(s.at + 1, '"', length_of(s) - 1);
    return quote ? quote + 1 : s.end;
}

// To the comma or bracket that ends a JSON value.
static const uint8_t *past_value(span s) {
    for (int depth = 0; s.at < s.end && (depth || !is_any(s, ",]}"));) {
        depth += is_any(s, "[{") - is_any(s, "]}");
        s.at = *s.at == '"' ? past_string(s) : s.at + 1;
    }
    return s.at;
}

static const uint8_t *past_element(span s) {
    for (int depth = 0; s.at + 1 < s.end; s.at++) {
        depth += *s.at == '<' ? (s.at[1] == '/' ? -1 : 1) : *s.at == '/' && s.at[1] == '>' ? -1 : 0;
        if (s.at[1] == '>' && !depth)
            return s.at + 2;
    }
    return s.end;
}

// Any one piece of a kind. It has no start if there is none.
static span pick(span text, kind wanted, uint64_t *random) {
    span chosen = {NULL, text.end};
    const uint8_t *string_end = text.at;
    for (size_t seen = 0; text.at < text.end;) {
        const uint8_t *next = text.at + 1;
        kind found = KINDS;
        if (*text.at == '"' && text.at >= string_end) {
            string_end = past_string(text);
            found = is_any((span){string_end, text.end}, ":") ? MEMBER : STRING;
        } else if ((*text.at >= '0' && *text.at <= '9') || *text.at == '-') {
            next = past(text, "-.0123456789e");
            found = NUMBER;
        } else if (*text.at == '[' || *text.at == '{') {
            found = BRACKETS;
        } else if (*text.at == '<' && !is_any((span){next, text.end}, "/?=")) {
            found = ELEMENT;
        }
        if (found == wanted && below(random, ++seen) == 0)
            chosen.at = text.at;
        text.at = next;
    }
    if (chosen.at)
        chosen.end = wanted == NUMBER    ? past(chosen, "-.0123456789e")
                     : wanted == STRING  ? past_string(chosen)
                     : wanted == ELEMENT ? past_element(chosen)
                                         : past_value(chosen);
    return chosen;
}

static span telling_number(uint64_t *random, char text[static 32]) {
    static const char *const edges[] = {
        "0",          "-1",         "0.5",         "255",        "256",   "16384", "32768",
        "65535",      "65536",      "1048576",     "16777216",   "1e9",   "-1e9",  "268435455",
        "1073741824", "2147483647", "-2147483648", "4294967295", "1e19",  "3e38",  "-3e38",
        "1e300",      "-1e300",     "1e-6",        "1e-20",      "1e-40", "1000",  "-1000"};
    int length = below(random, 2)
                     ? snprintf(text, 32, "%s", edges[below(random, sizeof edges / sizeof *edges)])
                     : snprintf(text, 32, "%zu", below(random, (size_t)2 << below(random, 7)));
    return (span){(const uint8_t *)text, (const uint8_t *)text + length};
}

// A piece of the donor replaces one of the input, or goes before it; or that one is removed. Gives
// the new size, or zero.
static size_t graft(uint8_t *input, size_t size, size_t room, span donor, uint64_t *random) {
    static const kind kinds[] = {NUMBER, NUMBER, NUMBER, STRING, MEMBER, MEMBER, BRACKETS, ELEMENT};
    kind k = kinds[below(random, sizeof kinds / sizeof *kinds)];
    char number[32];
    span old = pick((span){input, input + size}, k, random);
    span new = k == NUMBER ? telling_number(random, number) : pick(donor, k, random);
    uint8_t piece[2048];
    if (!old.at || !new.at || length_of(new) >= sizeof piece)
        return 0;
    size_t length = length_of(new), way = k > STRING ? below(random, 3) : 0;
    memcpy(piece, new.at, length);
    if (way == 1) {
        old.end = old.at;
        piece[length++] = k == ELEMENT ? ' ' : ',';
    } else if (way == 2) {
        old.end += is_any((span){old.end, input + size}, ",");
        length = 0;
    }
    size_t head = (size_t)(old.at - input), tail = (size_t)(input + size - old.end);
    if (head + length + tail > room)
        return 0;
    memmove(input + head + length, old.end, tail);
    memcpy(input + head, piece, length);
    return head + length + tail;
}

size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t room, unsigned seed) {
    uint64_t random = seed;
    size_t changed = 0;
    for (int tries = below(&random, 8) ? 4 : 0; tries && !changed; tries--)
        changed = graft(input, size, room, (span){input, input + size}, &random);
    return changed ? changed : LLVMFuzzerMutate(input, size, room);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *input, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed) {
    uint64_t random = seed;
    return size > room ? 0
                       : graft(memcpy(out, input, size), size, room,
                               (span){other, other + other_size}, &random);
}
