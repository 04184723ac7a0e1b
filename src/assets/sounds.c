// Loads sounds. It reads only as much of a WAV or Ogg file as shows that it is whole, and how long
// it lasts; a mixer decodes the samples.
#include "assets/cache.h"
#include "assets/cursor.h"
#include "base/error.h"
#include "sound/sound.h"

enum {
    LOWEST_RATE = 1000,
    HIGHEST_RATE = 768000,
    MOST_CHANNELS = 8,
    OPUS_RATE = 48000,
    // A recorder that cannot seek leaves a size of this or more, and the samples run to the end.
    SIZE_UNKNOWN = 0x7FFF0000,
    OGG_LAST_PAGE = 4,
};

typedef struct stream {
    uint32_t channels, rate;
    double frames;
} stream;

static bool read_mark(gr_cursor *in, const char *mark) {
    gr_cursor ahead = *in;
    const uint8_t *bytes = gr_skip(&ahead, strlen(mark));
    if (!bytes || memcmp(bytes, mark, strlen(mark)) != 0)
        return false;
    *in = ahead;
    return true;
}

static bool cut_short(const gr_cursor *in, goral_error *error) {
    return gr_fail(error, GORAL_ERROR_FORMAT, "byte %zu: the file is cut short", in->at);
}

static bool read_wav_format(gr_cursor in, stream *s, uint32_t *bits, goral_error *error) {
    // PCM, Microsoft's ADPCM, float, A-law, mu-law, IMA ADPCM, and the extensible header.
    static const uint16_t known[] = {1, 2, 3, 6, 7, 0x11, 0xFFFE};
    uint16_t encoding = gr_read_u16(&in);
    s->channels = gr_read_u16(&in);
    s->rate = gr_read_u32(&in);
    gr_skip(&in, 6);
    *bits = gr_read_u16(&in);
    if (in.overran)
        return cut_short(&in, error);
    for (size_t i = 0; i < GR_COUNT_OF(known); i++)
        if (encoding == known[i])
            return true;
    return gr_fail(error, GORAL_ERROR_UNSUPPORTED,
                   "its samples have the encoding 0x%X; save it as PCM, or as Ogg", encoding);
}

// Sizes are mended in `bytes`, which the cursor reads: SDL2_mixer cannot stream a file in which one
// is unknown, or leaves out the byte that pads a chunk.
static bool read_wav(gr_cursor in, uint8_t *bytes, stream *s, goral_error *error) {
    uint32_t bits = 0;
    while (!in.overran) {
        bool is_format = read_mark(&in, "fmt "), is_data = !is_format && read_mark(&in, "data");
        gr_skip(&in, is_format || is_data ? 0 : 4);
        size_t size = gr_read_u32(&in);
        if (is_data && size >= SIZE_UNKNOWN)
            size = in.end - in.at;
        size += is_data ? 0 : size % 2;
        for (size_t i = 0; !in.overran && i < 4; i++)
            bytes[in.at - 4 + i] = (uint8_t)(size >> 8 * i);
        gr_cursor chunk = gr_read_part(&in, size);
        if (is_format && !read_wav_format(chunk, s, &bits, error))
            return false;
        if (is_data && !in.overran) {
            if (!bits || !s->channels)
                return gr_fail(error, GORAL_ERROR_FORMAT, "byte %zu: the samples have no format",
                               chunk.at);
            s->frames = (double)(chunk.end - chunk.at) * 8 / ((double)bits * s->channels);
            return true;
        }
    }
    return cut_short(&in, error);
}

// Until the last page is read, `frames` is less those that a decoder leaves out at the start.
static bool read_ogg_head(gr_cursor in, stream *s, goral_error *error) {
    if (read_mark(&in, "\1vorbis")) {
        gr_skip(&in, 4);
        s->channels = gr_read_u8(&in);
        s->rate = gr_read_u32(&in);
    } else if (read_mark(&in, "OpusHead")) {
        gr_skip(&in, 1);
        s->channels = gr_read_u8(&in);
        s->frames = -(double)gr_read_u16(&in);
        s->rate = OPUS_RATE;
    } else {
        return gr_fail(error, GORAL_ERROR_UNSUPPORTED, "it is Ogg, but neither Vorbis nor Opus");
    }
    return true;
}

// RFC 3533. A recorder may leave out the mark on the last page, so a whole page may end the file.
static bool read_ogg(gr_cursor in, stream *s, goral_error *error) {
    double end = 0;
    for (bool is_last = false; !is_last && in.at < in.end;) {
        bool is_first = !in.at;
        if (!read_mark(&in, "OggS"))
            return gr_fail(error, GORAL_ERROR_FORMAT, "byte %zu: no Ogg page begins there", in.at);
        is_last = gr_read_u16(&in) >> 8 & OGG_LAST_PAGE;
        double position = gr_read_u32(&in);
        position += gr_read_i32(&in) * 0x1p32;
        gr_skip(&in, 12);
        size_t size = 0;
        for (int segments = gr_read_u8(&in); segments > 0; segments--)
            size += gr_read_u8(&in);
        gr_cursor page = gr_read_part(&in, size);
        if (in.overran)
            return cut_short(&in, error);
        if (is_first && !read_ogg_head(page, s, error))
            return false;
        end = GR_MAX(end, position);
    }
    s->frames += end;
    return true;
}

static bool read_stream(goral_sound *sound, stream *s, goral_error *error) {
    gr_cursor whole = {sound->content, .end = sound->info.size}, in = whole;
    if (read_mark(&in, "OggS"))
        return read_ogg(whole, s, error);
    if (read_mark(&in, "RIFF") && gr_skip(&in, 4) && read_mark(&in, "WAVE"))
        return read_wav(in, sound->content, s, error);
    return gr_fail(error, GORAL_ERROR_FORMAT, "it is neither a WAV nor an Ogg file");
}

static bool check_stream(const stream *s, goral_error *error) {
    if (s->channels < 1 || s->channels > MOST_CHANNELS)
        return gr_fail(error, GORAL_ERROR_LIMIT, "it has %u channels, and may have 1 to %d",
                       s->channels, MOST_CHANNELS);
    if (s->rate < LOWEST_RATE || s->rate > HIGHEST_RATE)
        return gr_fail(error, GORAL_ERROR_LIMIT,
                       "it has %u samples a second, and may have %d to %d", s->rate, LOWEST_RATE,
                       HIGHEST_RATE);
    return s->frames >= 1 || gr_fail(error, GORAL_ERROR_FORMAT, "it has no samples");
}

static void *read_sound(goral_assets *assets, const gr_file *file, goral_error *error) {
    stream s = {0};
    goral_sound *sound = gr_sound_create(
        &(goral_sound_info){file->path, 0, file->bytes, file->size}, &assets->allocator);
    if (sound ? read_stream(sound, &s, error) && check_stream(&s, error)
              : gr_out_of_memory(error)) {
        sound->info.duration = s.frames / s.rate;
        return sound;
    }
    goral_sound_release(sound);
    gr_error_prefix(error, "%s", file->path);
    return NULL;
}

const gr_asset_reader gr_sound_reader = {"sound", GORAL_FIELD_SOUND, read_sound};

const goral_sound *goral_sound_load(goral_assets *assets, const char *path, goral_error *error) {
    return gr_asset_load(assets, GR_ASSET_SOUND, path, error);
}

bool goral_assets_add_sound(goral_assets *assets, const char *name, const goral_sound *sound,
                            goral_error *error) {
    return gr_asset_add(assets, GR_ASSET_SOUND, name, sound, error);
}
