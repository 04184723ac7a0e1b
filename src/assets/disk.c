// The default file hooks, and the sink that every reading hook fills.
#include "assets/disk.h"

#include "assets/paths.h"
#include "base/hash.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    READ_BYTES = 16 * 1024,
    MOST_DRAFTS = 1000 // of one file at one time, those that a crash left included
};

bool gr_file_check_size(uint64_t size, goral_error *error) {
    return size <= GR_FILE_MOST_BYTES ||
           gr_fail(error, GORAL_ERROR_LIMIT, "the file is past the limit of %d MiB",
                   GR_FILE_MOST_BYTES >> 20);
}

static bool make_room(goral_file_sink *sink, uint64_t more) {
    if (!gr_file_check_size(more, sink->error) ||
        !gr_file_check_size(sink->size + more, sink->error))
        return false;
    size_t wanted = sink->size + (size_t)more;
    if (wanted <= sink->capacity)
        return true;
    size_t capacity = GR_MAX(wanted, GR_MIN(2 * sink->capacity, (size_t)GR_FILE_MOST_BYTES));
    uint8_t *bytes = gr_resize(&sink->allocator, sink->bytes, sink->capacity, capacity);
    if (!bytes)
        return gr_out_of_memory(sink->error);
    sink->bytes = bytes;
    sink->capacity = capacity;
    return true;
}

bool goral_file_sink_append(goral_file_sink *sink, const void *bytes, size_t size) {
    sink->failed = sink->failed || !make_room(sink, size);
    if (!sink->failed && size > 0) {
        memcpy(sink->bytes + sink->size, bytes, size);
        sink->size += size;
    }
    return !sink->failed;
}

static bool fail_with_errno(goral_error *error) {
    int number = errno;
    char cause[128] = "unknown error";
    (void)strerror_r(number, cause, sizeof cause);
    bool missing = number == ENOENT || number == ENOTDIR;
    return gr_fail(error, missing ? GORAL_ERROR_NOT_FOUND : GORAL_ERROR_IO, "%s", cause);
}

static bool read_all(int file, const goral_file_read *request) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return fail_with_errno(request->error);
    if (!S_ISREG(status.st_mode))
        return gr_fail(request->error, GORAL_ERROR_IO, "it is a %s, not a file",
                       S_ISDIR(status.st_mode) ? "folder" : "device or pipe");
    if (!make_room(request->sink, (uint64_t)status.st_size))
        return false;
    for (;;) {
        char bytes[READ_BYTES];
        ssize_t size = read(file, bytes, sizeof bytes);
        if (size == 0)
            return true;
        if (size < 0 && errno != EINTR)
            return fail_with_errno(request->error);
        if (size > 0 && !goral_file_sink_append(request->sink, bytes, (size_t)size))
            return false;
    }
}

bool goral_files_read_disk(const goral_file_read *request, void *context) {
    (void)context;
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    int file = open(request->path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return fail_with_errno(request->error);
    bool done = read_all(file, request);
    (void)close(file);
    return done;
}

// A file's clock moves in ticks of up to 10 ms or, where it gives no fraction, of up to 2 s.
static bool is_within_a_tick(struct timespec then, struct timespec now) {
    double age = difftime(now.tv_sec, then.tv_sec) + (double)(now.tv_nsec - then.tv_nsec) / 1e9;
    return fabs(age) < (then.tv_nsec ? 0.02 : 2);
}

// The status time, unlike the modification time, cannot be set back by a copy that preserves it.
uint64_t goral_files_stamp_disk(const goral_file_query *request, void *context) {
    (void)context;
    struct stat s;
    if (stat(request->path, &s) != 0 || S_ISDIR(s.st_mode))
        return 0;
    // A second write in the same tick would leave no trace, so until then no two stamps are equal.
    struct timespec now;
    if (clock_gettime(CLOCK_REALTIME, &now) != 0 || !is_within_a_tick(s.st_ctim, now))
        now = (struct timespec){0};
    const int64_t parts[] = {(int64_t)s.st_ino, s.st_size,        s.st_mtim.tv_sec,
                             s.st_mtim.tv_nsec, s.st_ctim.tv_sec, s.st_ctim.tv_nsec,
                             now.tv_sec,        now.tv_nsec};
    return gr_hash_bytes(0, parts, sizeof parts) | 1;
}

static bool write_and_close(int file, const goral_file_write *request, bool sync) {
    bool done = file >= 0;
    for (size_t at = 0; done && at < request->size;) {
        ssize_t size = write(file, (const char *)request->bytes + at, request->size - at);
        done = size >= 0 || errno == EINTR;
        at += size > 0 ? (size_t)size : 0;
    }
    done = (done && (!sync || fsync(file) == 0)) || fail_with_errno(request->error);
    if (file >= 0 && close(file) != 0 && done)
        return fail_with_errno(request->error);
    return done;
}

// Writes a draft beside the file and renames it. `old` is null if there is no file yet.
static bool replace(const char *path, const struct stat *old, const goral_file_write *request) {
    char draft[GR_PATH_BYTES + 32];
    const char *slash = strrchr(path, '/');
    int file = -1;
    for (int i = 0; i < MOST_DRAFTS && file < 0 && (i == 0 || errno == EEXIST); i++) {
        (void)snprintf(draft, sizeof draft, "%.*s.goral-draft-%d",
                       slash ? (int)GR_MIN(slash + 1 - path, GR_PATH_BYTES) : 0, path, i);
        file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    if (file < 0 && errno == ENOENT)
        return gr_fail(request->error, GORAL_ERROR_NOT_FOUND, "its folder does not exist");
    if (file < 0)
        return fail_with_errno(request->error);
    if (old)
        (void)fchmod(file, old->st_mode & 0777);
    bool done = write_and_close(file, request, true) &&
                (rename(draft, path) == 0 || fail_with_errno(request->error));
    if (!done)
        (void)unlink(draft);
    return done;
}

bool goral_files_write_disk(const goral_file_write *request, void *context) {
    (void)context;
    struct stat old;
    if (stat(request->path, &old) != 0)
        return replace(request->path, NULL, request);
    // Renaming over /dev/stdout would replace the device.
    if (!S_ISREG(old.st_mode))
        return write_and_close(open(request->path, O_WRONLY | O_CLOEXEC), request, false);
    // A link stays a link, and a read-only file stays as it is.
    char target[PATH_MAX];
    if (!realpath(request->path, target) || access(target, W_OK) != 0)
        return fail_with_errno(request->error);
    return replace(target, &old, request);
}

bool goral_files_remove_disk(const goral_file_removal *request, void *context) {
    (void)context;
    return unlink(request->path) == 0 || fail_with_errno(request->error);
}
