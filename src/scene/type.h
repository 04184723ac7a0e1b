// A kind of component, as the rest of the scene sees it. Loading, saving, cloning and hashing know
// a component only by its descriptor and that descriptor's field table.
#ifndef GR_SCENE_TYPE_H
#define GR_SCENE_TYPE_H

#include "base/shared.h"

#include <goral/scene.h>

typedef enum gr_type_kind {
    GR_TYPE_ENGINE,
    GR_TYPE_COMPONENT,
    GR_TYPE_BEHAVIOUR,
    GR_TYPE_OWN_KEYS // the engine's, and in a file plain keys of the object
} gr_type_kind;

typedef struct gr_type gr_type;

// Room for the descriptor of any of the engine's own components.
typedef struct gr_description {
    max_align_t room[512 / sizeof(max_align_t)];
} gr_description;

struct gr_picture;

typedef struct gr_type_calls {
    // Adds the component, or replaces it. On failure the object is as it was.
    bool (*put)(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                goral_error *error);
    // A descriptor that would make the same component again, or null if the object has none.
    const void *(*describe)(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room);
    // Does nothing if the object has none. Calls no user code.
    void (*remove)(goral_scene *scene, gr_type *type, uint32_t slot);

    // The rest may be null.

    // Frees the type's storage, once no object has one.
    void (*free)(goral_scene *scene, gr_type *type);
    // For the hash: the state of a component that its descriptor leaves out, such as its turn.
    uint64_t (*undescribed)(const gr_type *type, uint32_t slot);
    // The stages of a step, and of a picture. False means out of memory.
    void (*begin_step)(goral_scene *scene, gr_type *type);
    bool (*animate)(goral_scene *scene, gr_type *type);
    bool (*prepare)(goral_scene *scene, gr_type *type, const goral_view *view); // once a picture
    bool (*draw)(gr_type *type, const struct gr_picture *picture);              // once a camera
    // In place of `put` after a reload, where that would lose something or be refused. `desc` is
    // the component's own, but with the latest assets.
    bool (*refresh)(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                    goral_error *error);
    // For a clone, once all its components are put: what their descriptors leave out.
    bool (*copy)(goral_scene *scene, uint32_t from, uint32_t to, goral_error *error);

    // A snapshot copies the storage, and all that comes from the scene's allocator. It must be told
    // of every count that those hold on a shared block.
    void (*list_held)(const gr_type *type, gr_census *census);
    // For state that lies in such a block. The first is false if out of memory.
    bool (*before_capture)(goral_scene *scene, gr_type *type);
    void (*after_restore)(goral_scene *scene, gr_type *type);
} gr_type_calls;

// The head of the type's storage, which is `storage_size` bytes in all and starts out zero.
struct gr_type {
    const char *name; // null for a behaviour that has none
    gr_type_kind kind;
    size_t size;          // of a descriptor
    const void *defaults; // null is all zero
    const goral_field *fields;
    int32_t field_count;
    bool is_list; // its one field is a list, and a file may give a lone item for that
    const gr_type_calls *calls;
    size_t storage_size;
    size_t lasting_size; // so many bytes at its end are never rewound
};

// For a field of type GORAL_FIELD_CHOICE.
#define GR_CHOICES(names) .choices = (names), .choice_count = (int32_t)GR_COUNT_OF(names)
// For one of type GORAL_FIELD_LIST.
#define GR_ITEMS(fields, item, owner, count)                                   \
    .item_fields = (fields), .item_field_count = (int32_t)GR_COUNT_OF(fields), \
    .item_size = sizeof(item), .count_offset = offsetof(owner, count)
extern const char *const gr_filter_names[GORAL_FILTER_LINEAR + 1];
extern const char *const gr_axes_names[GORAL_AXES_XYZ + 1];
extern const char *const gr_blend_names[GORAL_BLEND_CUTOUT + 1];
extern const char *const gr_billboard_names[GORAL_BILLBOARD_UPRIGHT + 1];

// Places in a scene's list of types. A game's own follow.
enum {
    GR_CAMERA_TYPE,
    GR_SPRITE_TYPE,
    GR_TILEMAP_TYPE,
    GR_MATERIAL_TYPE,
    GR_LIGHT_2D_TYPE,
    GR_LIGHT_TYPE,
    GR_SHAPE_TYPE,
    GR_TEXT_TYPE,
    GR_SPAWNED_FROM_TYPE,
    GR_PICKABLE_TYPE,
    GR_MESH_TYPE, // these three are in the order of gr_part_source
    GR_LINES_TYPE,
    GR_MODEL_TYPE,
    GR_ANIMATOR_TYPE, // after the sprite and model, so that a destroyed object is not cast again
    GR_ATTACHMENT_TYPE,
    GR_BODY_TYPE,
    GR_MOVER_TYPE,
    GR_COLLIDER_TYPE, // after all that it may be made from
    GR_CONSTRAINT_TYPE,
    GR_WALKER_TYPE,
    GR_FOOT_IK_TYPE,
    GR_IK_TYPE,
    GR_RAGDOLL_TYPE,
    GR_SOUND_TYPE,
    GR_ENGINE_TYPES
};

#endif
