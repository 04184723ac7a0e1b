// What a scene keeps for its meshes, lines and models, and for the parts that they show.
#ifndef GR_SCENE_PARTS_STORE_H
#define GR_SCENE_PARTS_STORE_H

#include "draw/world.h"
#include "scene/parts/looks.h"

// An object's mesh, lines or model.
typedef struct gr_figure {
    uint32_t look;
    goral_color tint;
    goral_vec3 stretch; // a ready-made shape is one of size 1, scaled by this
    goral_vec3 size;    // with the next two, as a mesh's descriptor gave them
    float radius, height;
    bool tinted, hidden;
} gr_figure;

// The storage of each of the three types.
typedef struct gr_figures {
    gr_type type;
    gr_members members;
    GR_ARRAY(gr_figure) figures; // by dense index; its count is not used
} gr_figures;

#define GR_MOST_PARTS 0x3FFFFFFFu

// An object's parts are a chain. Links are numbers plus one, and zero is none.
typedef struct gr_part_link {
    goral_sphere bounds; // in its object's space
    uint32_t next, previous;
    unsigned piece : 30;
    unsigned source : 2;
} gr_part_link;

// These two hold what a mover and a query need of most parts, in few pages of memory.
typedef struct gr_part_chain {
    unsigned first : 30;
    unsigned listed : 1; // by the query that is running
    // When last placed it was one part, centred on an object with no parent. While that holds,
    // and the scale stays, its sphere needs no matrix.
    unsigned centred : 1;
} gr_part_chain;

typedef struct gr_part_owner {
    unsigned slot : 31;
    unsigned has_others : 1; // or once had
} gr_part_owner;

typedef struct gr_part_stamp {
    gr_figure figure; // its look is leased, not owned
    goral_mat4 to_world;
    goral_sphere bounds;
    gr_stamp_life life;
} gr_part_stamp;

// A piece of a model as one picture shows it.
typedef struct gr_shown_piece {
    goral_mat4 to_model; // unless it is skinned
    uint32_t palette;    // these two are in the draw list's poses
    gr_span morphs;
    bool is_skinned;
    bool is_mirrored; // by its skin
} gr_shown_piece;

typedef struct gr_picture_poses {
    gr_index_array firsts; // by key, one more than the number of a piece; its count is not used
    gr_index_array keys;   // those that have one
    GR_ARRAY(gr_shown_piece) pieces;
} gr_picture_poses;

typedef struct gr_parts {
    gr_figures meshes;
    gr_looks looks;

    // The first of them are in the tree, under the same numbers. The rest wait for a refresh.
    GR_ARRAY(gr_part_link) links;
    GR_ARRAY(gr_part_owner) owners; // by part; its count is not used
    GR_ARRAY(gr_part_chain) chains; // by slot; its count is not used
    size_t most_links;              // with none hidden; there is room for so many
    gr_sphere_tree tree;
    float lag;              // at which the tree has them
    gr_index_array gliding; // watched slots whose place depends on the lag; some may be there twice

    GR_ARRAY(gr_part_stamp) stamps; // their numbers follow
    gr_index_array leased;          // looks
    goral_geometry *segment;        // from the origin to (0, 0, 1); made when first drawn

    gr_byte_array posing_room; // enough for any one of the models; its count is not used
    gr_picture_poses picture_poses;

    gr_members lit_models; // those on show
    float widest_line;
    gr_index_array found; // by the latest public query
    goral_cull_counts counts;
} gr_parts;

static inline gr_parts *gr_parts_of(const goral_scene *scene) {
    return (gr_parts *)scene->types.items[GR_MESH_TYPE];
}

static inline gr_figures *gr_figures_of(const goral_scene *scene, gr_part_source source) {
    return (gr_figures *)scene->types.items[GR_MESH_TYPE + source];
}

// Null if the object has none.
static inline gr_figure *gr_figure_in(const gr_figures *all, uint32_t slot) {
    uint32_t index = gr_members_find(&all->members, slot);
    return index == GR_ABSENT ? NULL : &all->figures.items[index];
}

static inline gr_figure_look *gr_figure_look_of(const goral_scene *scene, const gr_figure *figure) {
    return &gr_parts_of(scene)->looks.looks.items[figure->look];
}

#endif
