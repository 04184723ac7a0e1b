// Reads and writes PNG with libpng. SDL2_image would let it print its warnings, and misreads a
// colour key in grey and 16-bit files.
#include <goral/codecs.h>

#include "base/error.h"
#include "codecs/decoders.h"
#include "codecs/output.h"
#include "image/image.h"

#include <png.h>

#include <string.h>

// libpng leaves by longjmp, so what must survive that lives here, in the frame of a caller.
typedef struct png_job {
    png_structp png;
    png_infop info;
    goral_error *error;
    goral_allocator allocator;
    const goral_decode *input;
    size_t read; // bytes of the input so far
    goral_image *image;
    gr_byte_array output;
} png_job;

static void on_error(png_structp png, png_const_charp cause) {
    png_job *job = png_get_error_ptr(png);
    if (job->input)
        gr_error_set(job->error, GORAL_ERROR_FORMAT, "byte %zu: %s", job->read, cause);
    else
        gr_error_set(job->error, GORAL_ERROR_MEMORY, "%s", cause);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp cause) {
    (void)png;
    (void)cause;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    png_job *job = png_get_io_ptr(png);
    if (size > job->input->size - job->read) {
        job->read = job->input->size;
        png_error(png, "the file is cut short");
    }
    memcpy(bytes, (const uint8_t *)job->input->bytes + job->read, size);
    job->read += size;
}

static bool read_image(png_job *job) {
    png_structp png = job->png;
    png_set_read_fn(png, job, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skips all but the chunks that make the pixels: gamma is not applied, and text not inflated.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, job->info);
    goral_size size = {(int32_t)png_get_image_width(png, job->info),
                       (int32_t)png_get_image_height(png, job->info)};
    job->image = goral_image_create(&(goral_image_desc){.size = size, .allocator = job->allocator},
                                    job->error);
    if (!job->image)
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, job->info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < (size_t)size.height; y++)
            png_read_row(png, job->image->pixels + 4 * y * (size_t)size.width, NULL);
    png_read_end(png, NULL);
    return true;
}

static bool run(png_job *job, bool (*work)(png_job *job)) {
    job->info = png_create_info_struct(job->png);
    if (!job->info)
        return gr_out_of_memory(job->error);
    if (setjmp(png_jmpbuf(job->png)))
        return false;
    return work(job);
}

goral_image *gr_png_decode(const goral_decode *request) {
    png_job job = {.error = request->error, .allocator = request->allocator, .input = request};
    job.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning);
    bool done = run(&job, read_image);
    png_destroy_read_struct(&job.png, &job.info, NULL);
    if (done)
        return job.image;
    goral_image_release(job.image);
    return NULL;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    png_job *job = png_get_io_ptr(png);
    if (!gr_output_append(&job->allocator, &job->output, bytes, size))
        png_error(png, "out of memory");
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static bool write_image(png_job *job) {
    png_structp png = job->png;
    goral_size size = job->image->size;
    png_set_write_fn(png, job, write_bytes, flush_nothing);
    png_set_IHDR(png, job->info, (png_uint_32)size.width, (png_uint_32)size.height, 8,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, job->info);
    for (size_t y = 0; y < (size_t)size.height; y++)
        png_write_row(png, job->image->pixels + 4 * y * (size_t)size.width);
    png_write_end(png, NULL);
    return true;
}

bool goral_image_save_png(const goral_image *image, const char *path, goral_error *error) {
    if (!image)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "the image is null");
    png_job job = {
        .error = error, .allocator = image->shared.allocator, .image = (goral_image *)image};
    job.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning);
    bool done = run(&job, write_image) && gr_output_save(&job.output, path, error);
    png_destroy_write_struct(&job.png, &job.info);
    gr_array_free(&job.allocator, &job.output);
    return done;
}
