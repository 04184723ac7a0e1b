// A game's own components and behaviours. Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_COMPONENT_H
#define GORAL_SCENE_COMPONENT_H

#include <goral/font.h>
#include <goral/input.h>
#include <goral/map.h>
#include <goral/model.h>
#include <goral/scene/event.h>
#include <goral/shader.h>
#include <goral/sound.h>
#include <goral/sprite.h>

GORAL_BEGIN_DECLARATIONS

// ---- Field tables
//
// A table describes a struct to the engine, which then loads, saves, clones and hashes it. Members
// left out of the table are still copied by a clone.

typedef enum goral_field_type {
    GORAL_FIELD_FLOAT,    // float
    GORAL_FIELD_DOUBLE,   // double
    GORAL_FIELD_INT,      // int32_t
    GORAL_FIELD_UINT,     // uint32_t
    GORAL_FIELD_BITS,     // uint64_t, which a file gives as the numbers of its bits
    GORAL_FIELD_BOOL,     // bool
    GORAL_FIELD_ANGLE,    // float: radians in C, degrees in a file
    GORAL_FIELD_VEC2,     // goral_vec2
    GORAL_FIELD_VEC3,     // goral_vec3
    GORAL_FIELD_VEC4,     // goral_vec4
    GORAL_FIELD_SIZE,     // goral_size
    GORAL_FIELD_ROTATION, // goral_quat
    GORAL_FIELD_COLOR,    // goral_color
    GORAL_FIELD_CHOICE,   // an enum or int32_t from 0, which a file gives as one of `choices`
    GORAL_FIELD_REPEAT,   // goral_repeat
    GORAL_FIELD_OBJECT,   // goral_object
    // The rest are pointers that the struct does not own. What a file puts there is constant, and
    // lasts as long as the scene or, for an asset, as its place in the assets.
    GORAL_FIELD_TEXT,     // const char *
    GORAL_FIELD_SHEET,    // const goral_sheet *
    GORAL_FIELD_IMAGE,    // const goral_image *
    GORAL_FIELD_SHADER,   // const goral_shader *
    GORAL_FIELD_MAP,      // const goral_map *
    GORAL_FIELD_FONT,     // const goral_font *
    GORAL_FIELD_MODEL,    // const goral_model *
    GORAL_FIELD_GEOMETRY, // const goral_geometry *
    GORAL_FIELD_SOUND,    // const goral_sound *
    GORAL_FIELD_CLIP,     // const goral_clip *; no file can name one, so a save needs it null
    GORAL_FIELD_LIST,     // a pointer to items, with an int32_t count at `count_offset`
} goral_field_type;

typedef struct goral_field {
    const char *name; // its key in a scene file
    goral_field_type type;
    size_t offset;
    bool optional; // the member is a GORAL_OPTIONAL of the type

    const char *const *choices;
    int32_t choice_count;

    // An item of a list is a struct with these fields, none of them an object. Lists may lie four
    // deep. If there is one field and it has no name, a file gives bare values.
    const struct goral_field *item_fields;
    int32_t item_field_count;
    size_t item_size;
    size_t count_offset;
    // An item's first field, a text or a choice, names it, and a file may give the list as an
    // object with those names for keys. A value there that is not an object is that of the second
    // field.
    bool keyed;
} goral_field;

// Starts an entry, as `{GORAL_FIELD(patrol, speed, FLOAT)}`. In C, it does not compile if the
// member is of another type. The second is for a member that is a GORAL_OPTIONAL.
// clang-format off
#ifdef __cplusplus
#define GORAL_FIELD(owner, member, kind) #member, GORAL_FIELD_##kind, offsetof(owner, member), false
#define GORAL_OPTIONAL_FIELD(owner, member, kind) \
    #member, GORAL_FIELD_##kind, offsetof(owner, member), true
#else
#define GORAL_FIELD(owner, member, kind) .name = #member, .offset = offsetof(owner, member), \
    .type = _Generic(&((owner *)0)->member, GORAL_HOLDS_##kind: GORAL_FIELD_##kind)
#define GORAL_OPTIONAL_FIELD(owner, member, kind) \
    .name = #member, .offset = offsetof(owner, member), .optional = true, \
    .type = _Generic(&((owner *)0)->member.value, GORAL_HOLDS_##kind: GORAL_FIELD_##kind)
// NOLINTBEGIN(bugprone-macro-parentheses): these are types
#define GORAL_HOLDS_FLOAT float *
#define GORAL_HOLDS_DOUBLE double *
#define GORAL_HOLDS_INT int32_t *
#define GORAL_HOLDS_UINT uint32_t *
#define GORAL_HOLDS_BITS uint64_t *
#define GORAL_HOLDS_BOOL bool *
#define GORAL_HOLDS_ANGLE float *
#define GORAL_HOLDS_VEC2 goral_vec2 *
#define GORAL_HOLDS_VEC3 goral_vec3 *
#define GORAL_HOLDS_VEC4 goral_vec4 *
#define GORAL_HOLDS_SIZE goral_size *
#define GORAL_HOLDS_ROTATION goral_quat *
#define GORAL_HOLDS_COLOR goral_color *
#define GORAL_HOLDS_CHOICE uint32_t *: GORAL_FIELD_CHOICE, int32_t *
#define GORAL_HOLDS_REPEAT goral_repeat *
#define GORAL_HOLDS_OBJECT goral_object *
#define GORAL_HOLDS_TEXT const char **
#define GORAL_HOLDS_SHEET const goral_sheet **
#define GORAL_HOLDS_IMAGE const goral_image **
#define GORAL_HOLDS_SHADER const goral_shader **
#define GORAL_HOLDS_MAP const goral_map **
#define GORAL_HOLDS_FONT const goral_font **
#define GORAL_HOLDS_MODEL const goral_model **
#define GORAL_HOLDS_GEOMETRY const goral_geometry **
#define GORAL_HOLDS_SOUND const goral_sound **
#define GORAL_HOLDS_CLIP const goral_clip **
#define GORAL_HOLDS_LIST default
// NOLINTEND(bugprone-macro-parentheses)
#endif
// clang-format on

// ---- Components: data, updated in batches

// A kind of component or behaviour, in the scene that registered it. Zero is none.
typedef struct goral_type {
    uint32_t index;
} goral_type;

// Some of a type's components, side by side. An object destroyed meanwhile shows as zero.
typedef struct goral_batch {
    goral_scene *scene;
    const goral_input *input;
    float dt; // seconds in a step
    const goral_object *objects;
    void *data; // an array of the component's struct
    int32_t count;
    void *context;
} goral_batch;

// Everything is copied at registration, but for what `defaults` and `context` point on to.
typedef struct goral_component_desc {
    const char *name;     // required; its key under "components" in a scene file
    size_t size;          // of the struct; may be zero
    const void *defaults; // a struct to start from; null is all zero
    const goral_field *fields;
    int32_t field_count;
    void (*update)(const goral_batch *batch); // called each step until all are covered; may be null
    void *context;
} goral_component_desc;

// Types are updated in the order of registration. What is added in a step is first updated in the
// next.
goral_type goral_component_register(goral_scene *scene, const goral_component_desc *desc);

// The component or behaviour registered under this name, or zero.
goral_type goral_type_find(const goral_scene *scene, const char *name);

// These serve behaviours too. An object has at most one of each type, and adding again resets it.
// `data` is copied; null takes the defaults. A pointer to a component's data holds until the
// callback that got it returns or, outside a step, until a step or the removal of one of that type.
void *goral_component_add(goral_scene *scene, goral_object object, goral_type type,
                          const void *data);
void *goral_component_get(const goral_scene *scene, goral_object object, goral_type type);
void goral_component_remove(goral_scene *scene, goral_object object, goral_type type);

// Fills in up to `capacity` of the objects that have one, and returns how many do.
int32_t goral_component_objects(const goral_scene *scene, goral_type type, goral_object *objects,
                                int32_t capacity);

// ---- Behaviours: components that are called one object at a time

typedef struct goral_step {
    goral_scene *scene;
    const goral_input *input;
    float dt; // seconds in a step
    goral_object self;
    void *data; // this object's struct
    void *context;
    // For `start`: it had started when its scene was saved, so what it made then is there already.
    bool resumed;
} goral_step;

typedef struct goral_behaviour_desc {
    const char *name; // its key under "behaviours" in a scene file; without one it cannot be saved
    size_t size;
    const void *defaults;
    const goral_field *fields;
    int32_t field_count;
    // In the first step after it is added, before any update. Loading a saved game adds it again.
    void (*start)(const goral_step *step);
    // For each event of the latest step that its object has a part in, before any update. The event
    // is turned round if need be, so that its `object` is this one.
    void (*event)(const goral_step *step, const goral_event *event);
    void (*update)(const goral_step *step); // each step
    // Each step, after animators have made their poses and root motion has moved their objects. It
    // may read and write any pose, and the scene's time and events are already those of this step.
    void (*pose)(const goral_step *step);
    void (*stop)(const goral_step *step); // if it has started, while its object is still whole
    void *context;
} goral_behaviour_desc;

// Registering an equal descriptor again gives the same type.
goral_type goral_behaviour_register(goral_scene *scene, const goral_behaviour_desc *desc);

// Registers the behaviour if need be, adds it with its defaults, and returns its data.
void *goral_behaviour_add(goral_scene *scene, goral_object object,
                          const goral_behaviour_desc *desc);

// ---- What a scene file may hold, for tools

typedef enum goral_table_place {
    GORAL_TABLE_SCENE,      // its fields are keys of the file itself, and it has no name
    GORAL_TABLE_SECTION,    // under its name in the file, as "fog"
    GORAL_TABLE_OBJECT,     // under its name in an object: one of the engine's components
    GORAL_TABLE_COMPONENTS, // in an object's "components"
    GORAL_TABLE_BEHAVIOURS, // in an object's "behaviours"
} goral_table_place;

typedef struct goral_table {
    const char *name;
    goral_table_place place;
    const goral_field *fields;
    int32_t field_count;
    const void *defaults; // the struct that a file's keys change; null is all zero
    bool is_list;         // its one field is a list, for which a file gives an array or a lone item
} goral_table;

// Fills in up to `capacity`, and returns how many there are. They last as long as the scene.
int32_t goral_scene_tables(const goral_scene *scene, goral_table *tables, int32_t capacity);

GORAL_END_DECLARATIONS

#endif
