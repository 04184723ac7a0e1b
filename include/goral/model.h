// Models as plain data, in glTF's terms. To show one, see <goral/scene/model.h>; to load one,
// <goral/assets.h>. Things refer to each other by their numbers, which are a glTF file's own.
#ifndef GORAL_MODEL_H
#define GORAL_MODEL_H

#include <goral/animator.h>
#include <goral/mesh.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_model_part {
    const goral_geometry *geometry; // required
    goral_optional_int surface;     // unset is all zero
} goral_model_part;

// Its parts all have as many morphs, or none.
typedef struct goral_model_mesh {
    const char *name;
    const goral_model_part *parts;
    int32_t part_count;
} goral_model_mesh;

typedef struct goral_model_node {
    const char *name;
    goral_optional_int parent; // any other node, earlier or later
    goral_vec3 position;
    goral_quat rotation; // zero is no rotation
    goral_optional_vec3 scale;
    goral_optional_int mesh, skin, camera, light;
    const float *weights; // of its mesh's morphs; those not given are zero
    int32_t weight_count;
    bool hidden; // it and all beneath it show nothing: a node that is not in the file's scene
} goral_model_node;

// A mesh with a skin follows the joints alone, and not its own node.
typedef struct goral_model_skin {
    const char *name;
    const int32_t *joints; // nodes
    int32_t joint_count;
    const goral_mat4 *inverse_binds; // one for each joint; null is all identity
} goral_model_skin;

// It looks down its node's -Z.
typedef struct goral_model_camera {
    const char *name;
    float fov;          // radians, vertical; zero for an orthographic one
    float ortho_height; // zero for one in perspective
    float near_plane;
    float far_plane; // zero for no limit
} goral_model_camera;

typedef struct goral_model_light {
    const char *name;
    goral_light_kind kind;
    goral_color color;
    float intensity;              // candela or, for a directional light, lux
    float range;                  // zero for no limit
    float inner_cone, outer_cone; // radians from the axis
} goral_model_light;

// The role that a file gives a node in a humanoid, in VRM's words: "hips", "leftUpperLeg".
typedef struct goral_model_role {
    const char *name;
    int32_t node;
} goral_model_role;

typedef struct goral_model_data {
    const goral_model_node *nodes;
    int32_t node_count;
    const goral_model_mesh *meshes;
    int32_t mesh_count;
    const goral_surface *surfaces;
    int32_t surface_count;
    const goral_model_skin *skins;
    int32_t skin_count;
    const goral_clip_desc *clips; // a channel's joint is a node
    int32_t clip_count;
    const goral_model_camera *cameras;
    int32_t camera_count;
    const goral_model_light *lights;
    int32_t light_count;
    const goral_model_role *roles;
    int32_t role_count;
    goral_allocator allocator;
} goral_model_data;

// Never changes, and is owned as an image is.
typedef struct goral_model goral_model;

// Everything is checked, and copied or retained.
goral_model *goral_model_create(const goral_model_data *data, goral_error *error);
goral_model *goral_model_retain(const goral_model *model);
void goral_model_release(goral_model *model);

// All that it holds, for as long as it lasts. No name in it is null, each rotation has length one,
// and each clip has its duration.
const goral_model_data *goral_model_contents(const goral_model *model);

// The number of the first of that name, or -1.
int32_t goral_model_find_node(const goral_model *model, const char *name);

// ---- The rest pose

// From the node to the model. The identity for a number out of range.
goral_mat4 goral_model_node_matrix(const goral_model *model, int32_t node);

// Exactly round all the vertices that it shows, morphed and skinned. Empty if there are none.
goral_aabb goral_model_bounds(const goral_model *model);

// ---- Animation

// It has a joint for each node. It and the clips last as long as the model.
const goral_skeleton *goral_model_skeleton(const goral_model *model);

// As many as its contents have, each with its name, ready for a goral_graph_desc.
const goral_named_clip *goral_model_clips(const goral_model *model);

// The first of that name, or that of a number, as "#3". If there is none: null, and the error lists
// the names there are.
const goral_clip *goral_model_find_clip(const goral_model *model, const char *name,
                                        goral_error *error);

// The vertices of one part of a node's mesh, morphed and skinned on the CPU, in the model's space:
// for a renderer with no skinning of its own. Each array has room for the geometry's vertices.
typedef struct goral_posed_part {
    const goral_pose *pose; // required; of the model's skeleton
    int32_t node, part;
    goral_vec3 *positions; // required
    goral_vec3 *normals;   // may be null; left alone if the geometry has none
} goral_posed_part;

bool goral_model_pose_part(const goral_model *model, const goral_posed_part *part,
                           goral_error *error);

// As goral_model_bounds, in a pose of its skeleton.
bool goral_model_pose_bounds(const goral_model *model, const goral_pose *pose, goral_aabb *bounds,
                             goral_error *error);

GORAL_END_DECLARATIONS

#endif
