// A scene, a cache and a few types for the tests of the scene file.
#include "assets/scene_files.h"

static const char *const moods[] = {"calm", "cross"};

static const goral_field guard_fields[] = {
    {GORAL_FIELD(guard, speed, FLOAT)},
    {GORAL_FIELD(guard, sight, ANGLE)},
    {GORAL_FIELD(guard, patience, DOUBLE)},
    {GORAL_FIELD(guard, lives, INT)},
    {GORAL_FIELD(guard, mood, CHOICE), .choices = moods, .choice_count = 2},
    {GORAL_FIELD(guard, awake, BOOL)},
    {GORAL_FIELD(guard, post, VEC2)},
    {GORAL_FIELD(guard, home, VEC3)},
    {GORAL_FIELD(guard, facing, ROTATION)},
    {GORAL_FIELD(guard, coat, COLOR)},
    {GORAL_FIELD(guard, rounds, REPEAT)},
    {GORAL_OPTIONAL_FIELD(guard, limit, FLOAT)},
    {GORAL_FIELD(guard, target, OBJECT)},
    {GORAL_FIELD(guard, greeting, TEXT)},
    {GORAL_FIELD(guard, armour, SHEET)},
    {GORAL_FIELD(guard, badge, IMAGE)},
    {GORAL_FIELD(guard, route, LIST), .item_fields = &(const goral_field){.type = GORAL_FIELD_VEC3},
     .item_field_count = 1, .item_size = sizeof(goral_vec3),
     .count_offset = offsetof(guard, route_count)},
};

static char written[1 << 18];

static bool keep_written(const goral_file_write *request, void *context) {
    (void)context;
    assert_true(request->size < sizeof written);
    memcpy(written, request->bytes, request->size);
    written[request->size] = '\0';
    return true;
}

bool try_open_world(world *w, goral_allocator allocator) {
    *w = (world){0};
    w->assets = goral_assets_create(&(goral_assets_desc){.files.write = keep_written,
                                                         .codecs = stand_in_codecs(),
                                                         .allocator = allocator,
                                                         .log = test_log_sink(&w->log)},
                                    NULL);
    w->scene = goral_scene_create(&(goral_scene_desc){.allocator = allocator}, NULL);
    return w->assets && w->scene && try_add_text(w->assets, "art/hero.png", "image 16x4") &&
           try_add_text(w->assets, "art/mask.png", "image 16x4") &&
           try_add_text(
               w->assets, "art/hero.json",
               "{'goral_sheet': 1, 'source': 'hero.png', 'grid': [4, 4], 'clips': ["
               "{'name': 'idle', 'frames': [0, 1], 'events': [{'frame': 0, 'name': 'breathe'}]}, "
               "{'name': 'run', 'frames': [1, 2, 3], 'direction': 'pingpong'}]}") &&
           goral_behaviour_register(
               w->scene,
               &(goral_behaviour_desc){"guard", sizeof(guard),
                                       &(guard){.speed = 2, .greeting = "halt"}, guard_fields,
                                       .field_count = COUNT_OF(guard_fields)})
               .index &&
           goral_component_register(
               w->scene,
               &(goral_component_desc){"health", sizeof(int32_t),
                                       .fields = &(goral_field){"points", .type = GORAL_FIELD_INT},
                                       .field_count = 1})
               .index;
}

void open_world(world *w) {
    assert_true(try_open_world(w, (goral_allocator){0}));
}

void close_world(world *w) {
    goral_scene_destroy(w->scene);
    goral_assets_destroy(w->assets);
}

void load_scene(world *w, const char *text) {
    goral_error error = {0};
    add_text(w->assets, "level.json", text);
    goral_scene_load(w->scene, w->assets, "level.json", &error);
    assert_string_equal(error.message, "");
}

void assert_load_refused(world *w, const char *text, const char *part) {
    uint64_t before = goral_scene_hash(w->scene);
    goral_error error = {0};
    add_text(w->assets, "level.json", text);
    assert_false(goral_scene_load(w->scene, w->assets, "level.json", &error));
    assert_contains(error.message, "level.json");
    assert_contains(error.message, part);
    assert_int_equal(goral_scene_hash(w->scene), before);
}

const char *saved_text(world *w, const char *path) {
    goral_error error = {0};
    goral_assets_forget(w->assets, path);
    goral_scene_save(w->scene, w->assets, path, &error);
    assert_string_equal(error.message, "");
    return written;
}

void assert_saves_as(world *w, const char *text) {
    json_t *wanted = json_of(text);
    json_t *got = json_loads(saved_text(w, "saved.json"), 0, NULL);
    bool equal = json_equal(got, wanted);
    json_decref(wanted);
    json_decref(got);
    if (!equal)
        fail_msg("saved as %s", written);
}

guard *guard_of(const world *w, const char *object) {
    guard *data = goral_component_get(w->scene, goral_object_find(w->scene, object),
                                      goral_type_find(w->scene, "guard"));
    assert_non_null(data);
    return data;
}
