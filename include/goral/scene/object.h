// Named objects in a hierarchy of transforms. Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_OBJECT_H
#define GORAL_SCENE_OBJECT_H

#include <goral/image.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_scene goral_scene;

// All zero is no object; as a parent, it is the top of the scene.
typedef struct goral_object {
    uint32_t index, generation;
} goral_object;

typedef struct goral_object_desc {
    const char *name; // UTF-8; need not be unique
    const char *id;   // a stable name by which scene files refer to it
    goral_object parent;
    goral_vec3 position; // these three are relative to the parent
    goral_quat rotation; // zero is no rotation
    goral_optional_vec3 scale;
} goral_object_desc;

static inline bool goral_object_equal(goral_object a, goral_object b) {
    return a.index == b.index && a.generation == b.generation;
}

// ---- Life

// It becomes its parent's last child. A hierarchy may be 256 objects deep.
goral_object goral_object_create(goral_scene *scene, const goral_object_desc *desc);

// Copies an object, all beneath it and all their components, as its parent's last child. Fields
// that refer to objects among those copied refer to the copies. Copied behaviours start afresh.
goral_object goral_object_clone(goral_scene *scene, goral_object object);

// Stops the behaviours of the object and of all beneath it, then removes them at once. A stale id
// is ignored.
void goral_object_destroy(goral_scene *scene, goral_object object);

bool goral_object_exists(const goral_scene *scene, goral_object object);
int32_t goral_object_count(const goral_scene *scene);

// ---- Names

// The object with this id; else at this path, as "house/door", from the top or from an id; else the
// first to which a prefab gave this id; else the first with this name. A path with a leading slash
// is only ever from the top. In a path "door#1" is the second child of that name, "#1" the second
// of all, "#-1" the last, and after a prefab may come an id from its file. Finding nothing is no
// failure. It may look at every object, so keep the result.
goral_object goral_object_find(const goral_scene *scene, const char *text);

// The same, among the objects beneath `parent`.
goral_object goral_object_find_in(const goral_scene *scene, goral_object parent, const char *text);

// Empty if it has none. The text lasts until the object is renamed or destroyed.
const char *goral_object_name(const goral_scene *scene, goral_object object);
const char *goral_object_id(const goral_scene *scene, goral_object object);
bool goral_object_set_name(goral_scene *scene, goral_object object, const char *name);
bool goral_object_set_id(goral_scene *scene, goral_object object, const char *id);

// Writes as much of "house/door" as fits, as snprintf does, and returns its full length.
size_t goral_object_path(const goral_scene *scene, goral_object object, char *buffer, size_t size);

// ---- Hierarchy

typedef enum goral_keep {
    GORAL_KEEP_LOCAL, // its position, rotation and scale stay, so it moves to the new parent
    GORAL_KEEP_WORLD, // it stays where it is, as nearly as a transform without shear can
} goral_keep;

// Makes it the last child of `parent`, which must not be itself or lie beneath it.
bool goral_object_set_parent(goral_scene *scene, goral_object object, goral_object parent,
                             goral_keep keep);

goral_object goral_object_parent(const goral_scene *scene, goral_object object);
goral_object goral_object_first_child(const goral_scene *scene, goral_object parent);
goral_object goral_object_next_sibling(const goral_scene *scene, goral_object object);

// ---- Transforms
//
// A change made in a step is drawn as smooth motion from the step before. One made outside a step
// is a jump. Numbers that are not finite are refused.

goral_vec3 goral_object_position(const goral_scene *scene, goral_object object);
goral_quat goral_object_rotation(const goral_scene *scene, goral_object object);
goral_vec3 goral_object_scale(const goral_scene *scene, goral_object object);
bool goral_object_set_position(goral_scene *scene, goral_object object, goral_vec3 position);
bool goral_object_set_rotation(goral_scene *scene, goral_object object, goral_quat rotation);
bool goral_object_set_scale(goral_scene *scene, goral_object object, goral_vec3 scale);

// Draws this step's changes to the object as a jump: for a teleport, or a wrap round the screen.
bool goral_object_teleport(goral_scene *scene, goral_object object);

// Always up to date, in a step too.
goral_mat4 goral_object_world_matrix(const goral_scene *scene, goral_object object);
goral_vec3 goral_object_world_position(const goral_scene *scene, goral_object object);

// The positions of many objects in one call, for a component's batch. Setting passes over stale
// ids; it fails, having set the rest, if a position is not finite.
void goral_objects_positions(const goral_scene *scene, const goral_object *objects,
                             goral_vec3 *positions, int32_t count);
bool goral_objects_set_positions(goral_scene *scene, const goral_object *objects,
                                 const goral_vec3 *positions, int32_t count);

GORAL_END_DECLARATIONS

#endif
