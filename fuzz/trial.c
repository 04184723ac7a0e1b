// Serves an input's files, and watches the memory that reading them takes.
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 32 << 20 // more is refused: the limits allow inputs that would slow the search
};

void finding(const char *what, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: a finding: %s\n", file, line, what);
    abort();
}

void touch(const void *block, size_t size) {
    const volatile uint8_t *bytes = block;
    if (size)
        (void)(bytes[0] + bytes[size - 1]);
}

void touch_text(const char *text) {
    touch(text, strlen(text) + 1);
}

static void *resize(const goral_allocation *request, void *context) {
    trial *t = context;
    void *memory = NULL;
    if (!request->new_size)
        free(request->memory);
    else if (++t->requests == t->refuse_at ||
             request->new_size > MOST_BYTES - (t->live_bytes - request->old_size) ||
             !(memory = realloc(request->memory, request->new_size)))
        return NULL;
    t->live_bytes += request->new_size - request->old_size;
    return memory;
}

static const char *find(const char *from, const char *end, const char *text) {
    size_t length = strlen(text);
    for (; (from = memchr(from, *text, (size_t)(end - from))); from++)
        if ((size_t)(end - from) >= length && memcmp(from, text, length) == 0)
            return from;
    return end;
}

static bool read_file(const goral_file_read *request, void *context) {
    const trial *t = context;
    const char *from = t->input, *end = from + t->size;
    if (strcmp(request->path, MAIN) != 0) {
        char heading[64];
        int length = snprintf(heading, sizeof heading, "\n==> %s <==\n", request->path);
        from = length < (int)sizeof heading ? find(from, end, heading) : end;
        if (from == end && strstr(request->path, ".png"))
            return goral_file_sink_append(request->sink, "@@", 2);
        if (from == end) {
            *request->error = (goral_error){GORAL_ERROR_NOT_FOUND, "the input has no such file"};
            return false;
        }
        from += length;
    }
    return goral_file_sink_append(request->sink, from, (size_t)(find(from, end, "\n==> ") - from));
}

static bool write_no_file(const goral_file_write *request, void *context) {
    (void)request, (void)context;
    return false;
}

static goral_image *decode_stand_in(const goral_decode *request, void *context) {
    (void)context;
    const uint8_t *bytes = request->bytes;
    if (request->size < 2 || !bytes[0] || !bytes[1])
        return NULL;
    static uint8_t pixels[4 * UINT8_MAX * UINT8_MAX];
    for (size_t i = 0, count = pixels[1] ? 0 : sizeof pixels; i < count; i++)
        pixels[i] = (uint8_t)(i % 7 * 40);
    return goral_image_create(
        &(goral_image_desc){{bytes[0], bytes[1]}, pixels, .allocator = request->allocator},
        request->error);
}

static void hear(const goral_log_message *message, void *context) {
    (void)context;
    touch_text(message->text);
}

// Gives the number of allocations.
static size_t run(trial t, goral_codecs codecs, void (*attempt)(trial *t)) {
    t.allocator = (goral_allocator){resize, &t};
    goral_assets_desc desc = {.files = {read_file, write_no_file, .context = &t},
                              .codecs = codecs,
                              .allocator = t.allocator,
                              .log.write = hear};
    t.assets = goral_assets_create(&desc, &t.error);
    if (worked(&t, t.assets))
        attempt(&t);
    goral_assets_destroy(t.assets);
    REQUIRE(t.live_bytes == 0);
    return t.requests;
}

int run_trials(const uint8_t *input, size_t size, goral_codecs codecs, void (*attempt)(trial *t)) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = 31 * sum + input[i];
    if (!codecs.decode_image)
        codecs.decode_image = decode_stand_in;
    trial t = {.input = (const char *)input, .size = size};
    size_t requests = run(t, codecs, attempt);
    t.refuse_at = 1 + sum / 8 % requests;
    if (sum % 8 == 0)
        run(t, codecs, attempt);
    return 0;
}

bool worked(trial *t, bool outcome) {
    REQUIRE(outcome || (t->error.code != GORAL_OK && *t->error.message));
    if (!outcome && getenv("GORAL_FUZZ_ERRORS"))
        (void)fprintf(stderr, "%s\n", t->error.message);
    t->error.code = GORAL_OK;
    return outcome;
}
