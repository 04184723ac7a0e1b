// Making and owning sounds.
#include "sound/sound.h"

#include <string.h>

goral_sound *gr_sound_create(const goral_sound_info *info, const goral_allocator *allocator) {
    size_t path_size = strlen(info->path) + 1;
    goral_sound *sound = gr_shared_create(allocator, sizeof *sound + info->size + path_size, NULL);
    if (sound) {
        sound->info = *info;
        sound->info.bytes = memcpy(sound->content, info->bytes, info->size);
        sound->info.path = memcpy(sound->content + info->size, info->path, path_size);
    }
    return sound;
}

goral_sound *goral_sound_retain(const goral_sound *sound) {
    return gr_shared_retain(sound);
}

void goral_sound_release(goral_sound *sound) {
    gr_shared_release(sound);
}

goral_sound_info goral_sound_get_info(const goral_sound *sound) {
    return sound ? sound->info : (goral_sound_info){0};
}
