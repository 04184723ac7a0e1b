// Stages any kind of file, and takes its pictures.
#ifndef RENDER_FILE_H
#define RENDER_FILE_H

#include "render_model.h"
#include "render_scene.h"
#include "render_sheet.h"

static inline bool render_file(render_job *j) {
    int32_t clip;
    if (j->file.model && !j->args->frame)
        return render_model(j);
    if (!document_find_clip(&j->file, j->args->clip, &clip, j->error))
        return false;
    return j->file.sheet || j->args->frame ? render_sheet(j, clip) : render_scene(j);
}

#endif
