// goral info: says what is in a file, to a person or as JSON.
#include "document.h"
#include "info_map.h"
#include "info_model.h"
#include "info_scene.h"
#include "info_sheet.h"

typedef struct arguments {
    source source;
    bool json;
    word_list roles;
} arguments;

static bool run(const void *given, goral_error *error) {
    const arguments *args = given;
    document file;
    rig_verdict rig = {0};
    bool opened = document_open(&file, &args->source, (goral_files){0}, (goral_jobs){0}, error) &&
                  info_humanoid_judge(&file, args->roles, &rig, error);
    if (opened && file.sheet)
        (args->json ? info_sheet_json : info_sheet_text)(&file);
    else if (opened && file.map)
        (args->json ? info_map_json : info_map_text)(&file);
    else if (opened && file.model)
        (args->json ? info_model_json : info_model_text)(&file, &rig);
    else if (opened)
        (args->json ? info_scene_json : info_scene_text)(&file);
    goral_humanoid_release(rig.humanoid);
    document_close(&file);
    return opened;
}

static const option options[] = {
    FILE_OPERAND(arguments),
    {"--json", STORE(arguments, json, FLAG), .help = "Print JSON, for a program to read"},
    {"--role", .value = "ROLE=JOINT", STORE(arguments, roles, WORDS),
     .help = "Give a joint a humanoid role; no JOINT leaves it empty"},
    GRID_OPTIONS(arguments),
    {0},
};

const command info_command = {
    .name = "info",
    .summary = "List what is in a file",
    .details = "For a sheet or an image: its pages, clips and frames. For a scene: its objects,\n"
               "each with its components. For a tile map: its tilesets, layers, objects\n"
               "and properties. For a model: its nodes, meshes, surfaces, skins and clips,\n"
               "and the roles of its joints if it is a humanoid.\n"
               "No display or OpenGL is needed.\n",
    .examples = "  goral info hero.aseprite\n"
                "  goral info walk.png --grid 32x48 --json\n"
                "  goral info robot.glb --role hips=Body --role neck=\n",
    .options = options,
    .arguments_size = sizeof(arguments),
    .check = source_check,
    .run = run,
};
