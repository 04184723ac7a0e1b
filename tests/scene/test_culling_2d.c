// The culling of sprites, texts and shapes, against a twin of the scene in which nothing is culled.
#include "draw/billboard.h"
#include "draw/draw_list.h"
#include "scene/materials/store.h"
#include "support/stage.h"

#define WORLD 2500.0f   // things start within this of the origin, along each axis
#define LARGEST 1200.0f // no record lies this far from the far side of its thing's sphere

enum {
    THINGS = 1200,
    PARENTS = 16, // the first things, which alone have children
    MOST_QUADS = 1 << 16,
    PLAIN = 0,
    FAR_HILLS = -1,
    BY_Y = 1,
    HUD = 2,
};

typedef enum kind {
    SPRITE,
    TEXT,
    SHAPE
} kind;

static goral_sheet *sheets[2];
static goral_shader *shader;

static int set_up(__attribute__((unused)) void **state) {
    const goral_frame frames[] = {
        {.rect = {0, 0, 4, 4}, .duration = 0.03},
        {.rect = {0, 0, 30, 8}, .duration = 0.03, .offset = {25, -10}},
        {.rect = {0, 0, 6, 20}, .duration = 0.03, .canvas = {16, 32}, .pivot = GORAL_SET({0, 1})}};
    uint8_t white[32 * 32 * 4];
    memset(white, 255, sizeof white);
    goral_image *image =
        goral_image_create(&(goral_image_desc){.size = {32, 32}, .pixels = white}, NULL);
    for (int i = 0; i < 2; i++)
        sheets[i] = goral_sheet_create(
            &(goral_sheet_desc){.image = image,
                                .clips =
                                    &(goral_sprite_clip){"a", frames, .keyframe_count = i ? 1 : 3},
                                .clip_count = 1},
            NULL);
    goral_image_release(image);
    shader = goral_shader_create(
        &(goral_shader_desc){.source = "void fragment(inout Fragment f) {}"}, NULL);
    return !(sheets[0] && sheets[1] && shader);
}

static int tear_down(__attribute__((unused)) void **state) {
    goral_sheet_release(sheets[0]);
    goral_sheet_release(sheets[1]);
    goral_shader_release(shader);
    return 0;
}

// ---- Random scenes. Two with one seed are made and changed alike.

typedef struct world {
    test_random random;
    bool in_depth, has_one_sheet, has_margins;
    goral_scene *scene;
    goral_draw_list *list;
    goral_object cameras[2];
    goral_object things[THINGS];
    uint32_t movers;
} world;

static bool one_in(world *w, uint32_t many) {
    return random_below(&w->random, many) == 0;
}

static goral_vec3 any_point(world *w, float reach) {
    goral_vec3 point = {0};
    point.x = random_between(&w->random, -reach, reach);
    point.y = roundf(random_between(&w->random, -reach, reach)); // so that some tie
    point.z = w->in_depth ? random_between(&w->random, -reach, reach) / 4 : 0;
    return point;
}

static goral_quat any_turn(world *w) {
    goral_vec3 axis = w->in_depth ? goral_vec3_normalize(any_point(w, 9)) : (goral_vec3){0, 0, 1};
    return goral_quat_from_axis_angle(axis, random_between(&w->random, -3, 3));
}

static kind kind_of(uint32_t thing) {
    return thing % 8 == 0 ? TEXT : thing % 8 == 1 ? SHAPE : SPRITE;
}

// A thing's records are known by their colour.
static goral_optional_color color_of(uint32_t thing) {
    return (goral_optional_color)GORAL_SET(
        {(float)(thing & 255) / 255, (float)(thing >> 8) / 255, 0, 1});
}

static void dress_as_sprite(world *w, uint32_t thing, int32_t layer) {
    goral_sprite_desc desc = {.look = {.layer = layer, .tint = color_of(thing)}};
    desc.sheet = sheets[!w->has_one_sheet && one_in(w, 2)];
    desc.look.flip_x = one_in(w, 2);
    desc.look.hidden = one_in(w, 20);
    desc.look.sort_with_parent = !w->has_one_sheet && one_in(w, 30);
    desc.look.billboard = w->in_depth ? (goral_billboard)random_below(&w->random, 3) : 0;
    if (one_in(w, 3))
        desc.look.pivot = (goral_optional_vec2)GORAL_SET({random_between(&w->random, -2, 2), 2});
    assert_true(goral_sprite_add(w->scene, w->things[thing], &desc));
}

static void dress_as_text(world *w, uint32_t thing, int32_t layer) {
    goral_text_look look = {
        .size = 12, .color = color_of(thing), .layer = layer, .pixelated = true};
    look.align = (goral_align)random_below(&w->random, 3);
    look.valign = (goral_valign)random_below(&w->random, 4);
    look.billboard = (goral_billboard)random_below(&w->random, 3);
    const char *text = one_in(w, 2) ? "a" : one_in(w, 2) ? "a        b        c" : "a\n\n\n\nb";
    if (goral_text_get(w->scene, w->things[thing]))
        assert_true(goral_text_set_look(w->scene, w->things[thing], &look) &&
                    goral_text_set(w->scene, w->things[thing], text));
    else
        assert_true(goral_text_add(w->scene, w->things[thing], &(goral_text_desc){text, look}));
}

static void dress_as_shape(world *w, uint32_t thing, int32_t layer) {
    goral_vec3 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = any_point(w, 60);
    goral_shape_desc desc = {(goral_shape_kind)random_below(&w->random, 3),
                             .pen = {.color = color_of(thing), .layer = layer}};
    if (desc.kind == GORAL_SHAPE_LINE) {
        desc.points = points;
        desc.point_count = 3;
        desc.pen.width = one_in(w, 2) ? 0 : 30;
    } else {
        desc.radius = random_between(&w->random, 10, 30);
        desc.size = desc.kind == GORAL_SHAPE_CIRCLE ? desc.size : (goral_vec2){70, 20};
        desc.pivot = (goral_optional_vec2){one_in(w, 2), {1, 0}};
    }
    assert_true(goral_shape_add(w->scene, w->things[thing], &desc));
}

static void dress(world *w, uint32_t thing) {
    int32_t layer = one_in(w, 2) ? PLAIN : (int32_t)random_below(&w->random, 4) + FAR_HILLS;
    (kind_of(thing) == SPRITE ? dress_as_sprite
     : kind_of(thing) == TEXT ? dress_as_text
                              : dress_as_shape)(w, thing, layer);
}

static void give_material(world *w, uint32_t thing, float margin) {
    assert_true(goral_material_add(w->scene, w->things[thing],
                                   &(goral_material_desc){shader, .margin = margin}));
}

static void make_thing(world *w, uint32_t thing) {
    w->things[thing] =
        goral_object_create(w->scene, &(goral_object_desc){.position = any_point(w, WORLD)});
    give_material(w, thing, 0);
    dress(w, thing);
}

static void change_thing(world *w, bool may_reparent) {
    uint32_t thing = random_below(&w->random, THINGS);
    goral_object object = w->things[thing];
    uint32_t change = random_below(&w->random, thing < PARENTS ? 4 : 6);
    if (change == 0) {
        goral_object_set_rotation(w->scene, object, any_turn(w));
    } else if (change == 1) {
        float scale = random_between(&w->random, 0.7f, 1.5f);
        goral_object_set_scale(w->scene, object, (goral_vec3){one_in(w, 2) ? -1 : 1, scale, 1});
    } else if (change == 2) {
        dress(w, thing);
    } else if (change == 3) {
        give_material(w, thing, w->has_margins ? random_between(&w->random, 0, 20) : 0);
    } else if (change == 4 && may_reparent) {
        goral_object_set_parent(w->scene, object, w->things[random_below(&w->random, PARENTS)],
                                GORAL_KEEP_LOCAL);
        goral_object_set_position(w->scene, object, any_point(w, WORLD / 4));
    } else {
        goral_object_destroy(w->scene, object);
        goral_object_destroy(w->scene, new_object(w->scene, NULL, no_object));
        make_thing(w, thing);
    }
}

// In a step, so that pictures interpolate.
static void move_things(const goral_step *step) {
    world *w = *(world **)step->data;
    for (uint32_t i = 0; i < w->movers; i++) {
        goral_object object = w->things[w->movers == THINGS ? i : random_below(&w->random, THINGS)];
        goral_object_set_position(
            w->scene, object,
            goral_vec3_add(goral_object_position(w->scene, object), any_point(w, 150)));
    }
}

static void move_cameras(world *w) {
    for (int i = 0; i < 2; i++) {
        goral_vec3 eye = any_point(w, WORLD / 2);
        eye.z = w->in_depth ? eye.z : 10;
        goral_object_set_position(w->scene, w->cameras[i], eye);
        if (w->in_depth || i)
            goral_object_set_rotation(w->scene, w->cameras[i], any_turn(w));
    }
}

static void set_hills(world *w, float factor) {
    goral_layer_desc hills = {.layer = FAR_HILLS, .parallax = {factor != 1, {factor, 0.8f}}};
    assert_true(goral_scene_set_layer(w->scene, &hills));
}

static void make_world(world *w, uint32_t seed, bool culls) {
    *w = (world){{seed},   seed & 1,    seed & 2,
                 seed & 4, new_scene(), .list = goral_draw_list_create(NULL, NULL)};
    // Every thing has a material, so this gives each a sphere that no frustum misses.
    if (!culls)
        ((gr_materials *)w->scene->types.items[GR_MATERIAL_TYPE])->widest_margin = 1e9f;
    if (seed % 3)
        goral_scene_set_layer(w->scene, &(goral_layer_desc){.layer = BY_Y, .sort = GORAL_SORT_Y});
    goral_scene_set_layer(w->scene, &(goral_layer_desc){.layer = HUD, .screen = true});
    const goral_camera_desc cameras[] = {
        {.ortho_height = w->in_depth ? 0 : 900, .far_plane = 1500},
        {.ortho_height = seed % 3 ? 600 : 2500, .viewport = {0, 0, 0.5f, 0.5f}, .far_plane = 900}};
    for (int i = 0; i < 2; i++) {
        w->cameras[i] = new_object(w->scene, NULL, no_object);
        assert_true(goral_camera_add(w->scene, w->cameras[i], &cameras[i]));
    }
    move_cameras(w);
    for (uint32_t i = 0; i < THINGS; i++)
        make_thing(w, i);
    assert_non_null(goral_behaviour_add(
        w->scene, w->cameras[0],
        &(goral_behaviour_desc){.size = sizeof(world *), .defaults = &w, .update = move_things}));
}

// A few pictures of turmoil, and then enough of near calm for the trees to catch up.
static goral_view live_and_draw(world *w, int picture) {
    w->movers = picture % 12 < 2 ? THINGS : picture % 12 < 9 ? 20 : 0;
    run_steps(w->scene, 1);
    for (int i = 0; picture % 12 < 7 && i < 30; i++)
        change_thing(w, picture % 2);
    for (uint32_t i = 0; picture % 12 == 10 && i < THINGS; i += 4)
        dress(w, i + random_below(&w->random, 2));
    if (picture % 6 == 3)
        set_hills(w, picture == 9 ? 1 : 0.5f);
    if (picture % 12 == 11)
        set_hills(w, 0.2f);
    if (picture % 3 == 0)
        move_cameras(w);
    goral_view view = {{800, 600}, .lag = random_between(&w->random, 0, 1), .again = true};
    goral_draw_list_begin(w->list, &view);
    assert_true(goral_scene_draw(w->scene, w->list));
    return view;
}

// ---- What a list puts on the screen

typedef struct quad {
    uint32_t pass, thing;
    goral_vec3 corners[4];
} quad;

typedef struct tally {
    quad seen[MOST_QUADS]; // those that may touch their view, in order
    uint32_t seen_count;
    uint32_t far_count;
    int32_t drawn[3]; // things of each kind, summed over the passes
} tally;

// As the vertex shader has them, but for the fraction of a pixel that it may add.
static void find_corners(const gr_pass *pass, const gr_draw *draw, uint32_t record, quad *q) {
    const gr_sprite_shape *shape = &draw->set->shapes.items[record];
    goral_mat4 facing = gr_billboard_facing(draw->style->billboard, pass->facing);
    goral_vec3 right = goral_mat4_transform_vector(facing, shape->right);
    goral_vec3 up = goral_mat4_transform_vector(facing, shape->up);
    goral_vec2 low = {-1, -1}, high = {1, 1};
    goral_vec2 margin = {draw->shading.margin, draw->shading.margin};
    uint16_t frame = draw->set->frames.items[record];
    if (draw->style->atlas) {
        const gr_region *r = &draw->style->atlas->regions[frame];
        goral_vec2 pivot = {r->pivot_x, r->pivot_y};
        if (shape->pivot != GR_FRAME_PIVOT)
            pivot = (goral_vec2){(float)(int16_t)shape->pivot / GR_PIVOT_ONE,
                                 (float)(int16_t)(shape->pivot >> 16) / GR_PIVOT_ONE};
        low =
            (goral_vec2){r->left - pivot.x * r->canvas_width, r->top - pivot.y * r->canvas_height};
        high = (goral_vec2){low.x + r->width, low.y + r->height};
    } else {
        float across = goral_vec3_length(right), down = goral_vec3_length(up);
        margin.x /= frame ? fminf(across, down) : across;
        margin.y /= frame ? fminf(across, down) : down;
    }
    for (int i = 0; i < 4; i++)
        q->corners[i] = goral_vec3_add(
            draw->set->positions.items[record],
            goral_vec3_sub(goral_vec3_scale(right, i & 1 ? high.x + margin.x : low.x - margin.x),
                           goral_vec3_scale(up, i & 2 ? high.y + margin.y : low.y - margin.y)));
}

// How far it lies outside the plane that it is furthest outside; below zero if none.
static float distance_outside(const goral_frustum *frustum, const quad *q) {
    float furthest = -INFINITY;
    for (int i = 0; i < 6; i++) {
        float nearest = INFINITY;
        for (int k = 0; k < 4; k++)
            nearest = fminf(nearest, -goral_plane_distance(frustum->planes[i], q->corners[k]));
        furthest = fmaxf(furthest, nearest);
    }
    return furthest;
}

static void tally_pass(const goral_draw_list *list, uint32_t number, tally *t) {
    const gr_pass *pass = &list->passes.items[number];
    bool is_drawn[THINGS] = {0};
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const gr_draw *draw = &list->draws.items[pass->first_draw + i];
        const gr_space *space = &list->spaces.items[draw->space];
        goral_frustum frustum =
            goral_frustum_from_mat4(goral_mat4_mul(space->world_to_clip, space->to_world));
        for (uint32_t place = draw->first; place < draw->first + draw->count; place++) {
            uint32_t record = draw->set->order.items[place];
            quad q = {number, .thing = draw->set->shapes.items[record].tint & 0xFFFF};
            assert_true(q.thing < THINGS);
            find_corners(pass, draw, record, &q);
            float outside = distance_outside(&frustum, &q);
            t->drawn[kind_of(q.thing)] += !is_drawn[q.thing];
            is_drawn[q.thing] = true;
            t->far_count += outside > LARGEST;
            assert_true(t->seen_count < MOST_QUADS);
            if (outside <= 0)
                t->seen[t->seen_count++] = q;
        }
    }
}

static void take_tally(const world *w, tally *t) {
    t->seen_count = t->far_count = 0;
    memset(t->drawn, 0, sizeof t->drawn);
    for (uint32_t i = 0; i < w->list->passes.count; i++)
        tally_pass(w->list, i, t);
    goral_cull_counts counts = goral_scene_cull_counts(w->scene);
    assert_int_equal(counts.sprites, THINGS * 6 / 8);
    assert_int_equal(counts.texts, THINGS / 8);
    assert_int_equal(counts.shapes, THINGS / 8);
    assert_int_equal(counts.sprites_drawn, t->drawn[SPRITE]);
    assert_int_equal(counts.texts_drawn, t->drawn[TEXT]);
    assert_int_equal(counts.shapes_drawn, t->drawn[SHAPE]);
}

// Returns the number of hits.
static int32_t assert_picks_agree(world *culled, world *whole, goral_view view) {
    goral_hit got[THINGS], want[THINGS];
    goral_sight sight = {.view = view};
    goral_vec2 from = {400, 0}, to = {800, 450};
    int32_t count = goral_pick_rectangle(whole->scene, &sight, from, to, NULL, want, THINGS);
    assert_int_equal(goral_pick_rectangle(culled->scene, &sight, from, to, NULL, got, THINGS),
                     count);
    int32_t sprites = 0;
    for (int32_t i = 0; i < count; i++) {
        assert_object(got[i].object, want[i].object);
        sprites += got[i].kind == GORAL_HIT_SPRITE;
    }
    return sprites;
}

TEST(what_is_in_view_is_drawn_as_if_nothing_were_culled_and_what_is_far_off_is_not) {
    static world culled, whole;
    static tally got, want;
    for (uint32_t seed = 0; seed < 8; seed++) {
        make_world(&culled, seed, true);
        make_world(&whole, seed, false);
        uint32_t seen = 0;
        int32_t picked = 0, by_tree = 0;
        for (int picture = 0; picture < 24; picture++) {
            goral_view view = live_and_draw(&culled, picture);
            live_and_draw(&whole, picture);
            take_tally(&culled, &got);
            take_tally(&whole, &want);
            assert_int_equal(got.seen_count, want.seen_count);
            assert_true(
                memcmp((char *)got.seen, (char *)want.seen, got.seen_count * sizeof(quad)) == 0);
            assert_int_equal(got.far_count, 0);
            assert_true(want.far_count > THINGS / 10);
            seen += got.seen_count;
            goral_cull_counts counts = goral_scene_cull_counts(culled.scene);
            by_tree += counts.nodes_tested > 0 && counts.spheres_tested < counts.sprites * 2;
            picked += picture % 4 ? 0 : assert_picks_agree(&culled, &whole, view);
        }
        assert_true(seen > 500 && picked > 10 && by_tree > 0);
        for (int i = 0; i < 2; i++) {
            goral_scene_destroy((i ? &culled : &whole)->scene);
            goral_draw_list_destroy((i ? &culled : &whole)->list);
        }
    }
}

// ---- A grid of sprites of 4x4, ten apart

enum {
    SIDE = 64
};

static bool add_grid(goral_scene *scene, int side) {
    bool done = true;
    for (int i = 0; done && i < side * side; i++) {
        int cell = i * 1237 % (side * side), row = cell / side; // in no order of place
        goral_vec3 at = {10 * (float)(cell % side), 10 * (float)row, 0};
        done = goral_sprite_add(scene,
                                goral_object_create(scene, &(goral_object_desc){.position = at}),
                                &(goral_sprite_desc){.sheet = sheets[1]});
    }
    return done;
}

static goral_cull_counts counts_in(goral_scene *scene, goral_draw_list *list, int32_t side) {
    goral_draw_list_begin(list, &(goral_view){.size = {side, side}});
    assert_true(goral_scene_draw(scene, list));
    return goral_scene_cull_counts(scene);
}

TEST(sprites_pay_for_a_tree_only_once_some_are_out_of_view) {
    test_memory memory = {0};
    goral_scene *scene =
        goral_scene_create(&(goral_scene_desc){.allocator = test_allocator(&memory)}, NULL);
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    assert_true(add_grid(scene, SIDE));
    size_t unseen = memory.live_bytes;
    goral_cull_counts counts = counts_in(scene, list, 2 * 10 * SIDE);
    assert_int_equal(counts.sprites_drawn, SIDE * SIDE);
    assert_int_equal(counts.nodes_tested, 1);
    assert_int_equal(counts.spheres_tested, 0);
    assert_true(memory.live_bytes - unseen < SIDE * SIDE);

    // The view's edges, at 50 to 52, have the first six rows and columns inside them.
    for (int i = 0; i < 32; i++)
        assert_int_equal(counts_in(scene, list, 100 + i % 2 * 2).sprites_drawn, 36);
    size_t requests = memory.requests;
    counts = counts_in(scene, list, 104);
    assert_int_equal(counts.sprites_drawn, 36);
    assert_in_range(counts.nodes_tested + counts.spheres_tested, 2, SIDE * SIDE / 10);
    assert_int_equal(memory.requests, requests);

    counts = counts_in(scene, list, 104);
    assert_int_equal(counts.sprites_drawn, 36);
    assert_int_equal(counts.nodes_tested + counts.spheres_tested, 0);
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
}

// All move, but only one goes far.
static void drift(const goral_step *step) {
    const goral_object *objects = step->context;
    float far = goral_object_position(step->scene, objects[77]).y == 0 ? -500 : 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        goral_object_set_position(step->scene, objects[i], (goral_vec3){1, i == 77 ? far : 0, 0});
}

TEST(one_of_a_swarm_that_leaves_the_view_and_comes_back_is_followed) {
    static goral_object objects[SIDE * SIDE];
    goral_scene *scene = new_scene();
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        goral_sprite_add(scene, objects[i] = new_object(scene, NULL, no_object),
                         &(goral_sprite_desc){.sheet = sheets[1]});
    goral_behaviour_add(scene, objects[0],
                        &(goral_behaviour_desc){.update = drift, .context = objects});
    for (int round = 0; round < 4; round++) {
        assert_int_equal(counts_in(scene, list, 100).sprites_drawn, SIDE * SIDE - round % 2);
        run_steps(scene, 1);
    }
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
}

TEST(one_of_many_shapes_is_followed_into_view) {
    goral_scene *scene = new_scene();
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    goral_object last = no_object;
    for (int i = 0; i < 600; i++) {
        last = goral_object_create(scene, &(goral_object_desc){.position = {500, 0, 0}});
        goral_shape_add(scene, last, &(goral_shape_desc){.size = {2, 2}});
    }
    run_steps(scene, 1);
    assert_int_equal(counts_in(scene, list, 100).shapes_drawn, 0);
    goral_object_set_position(scene, last, (goral_vec3){0});
    assert_int_equal(counts_in(scene, list, 100).shapes_drawn, 1);
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
}

// Each is turned so that only a corner of its margin, 141 away, reaches the view.
TEST(the_margin_of_a_materials_base_brings_things_into_view) {
    goral_scene *scene = new_scene();
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    goral_object base = new_object(scene, NULL, no_object);
    goral_material_add(scene, base, &(goral_material_desc){.shader = shader});
    const goral_vec3 ends[] = {{-1, 0, 0}, {1, 0, 0}};
    const goral_shape_desc shapes[] = {
        {.size = {2, 2}},
        {GORAL_SHAPE_CIRCLE, .radius = 1},
        {GORAL_SHAPE_LINE, .points = ends, .point_count = 2, .pen.width = 1}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        goral_object object = goral_object_create(
            scene, &(goral_object_desc){.position = {50 + 140, 0, 0},
                                        .rotation = goral_quat_from_axis_angle(
                                            (goral_vec3){0, 0, 1}, GORAL_PI / 4)});
        goral_material_add(scene, object, &(goral_material_desc){.base = base});
        goral_shape_add(scene, object, &shapes[i]);
        goral_sprite_add(scene, object, &(goral_sprite_desc){.sheet = sheets[1]});
    }
    goral_cull_counts counts = counts_in(scene, list, 100);
    assert_int_equal(counts.sprites_drawn + counts.shapes_drawn, 0);
    goral_material_add(scene, base, &(goral_material_desc){shader, .margin = 100});
    counts = counts_in(scene, list, 100);
    assert_int_equal(counts.sprites_drawn, 3);
    assert_int_equal(counts.shapes_drawn, 3);
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
}

// A picture that has failed leaves nothing out of the next.
static bool draw_small_grid(goral_allocator allocator) {
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.allocator = allocator}, NULL);
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    bool made = scene && add_grid(scene, 10) &&
                goral_shape_add(scene, new_object(scene, NULL, no_object),
                                &(goral_shape_desc){.size = {2, 2}});
    bool done = made;
    for (int i = 0; made && i < 2; i++) {
        goral_draw_list_begin(list, &(goral_view){.size = {20 + 40 * i, 20 + 40 * i}});
        done &= goral_scene_draw(scene, list);
        goral_cull_counts counts = counts_in(scene, list, 20 + 40 * i);
        assert_int_equal(counts.sprites_drawn, i ? 16 : 4);
        assert_int_equal(counts.shapes_drawn, 1);
    }
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
    return done;
}

TEST(running_out_of_memory_while_culling_is_an_error) {
    refuse_each_allocation(draw_small_grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            what_is_in_view_is_drawn_as_if_nothing_were_culled_and_what_is_far_off_is_not),
        cmocka_unit_test(sprites_pay_for_a_tree_only_once_some_are_out_of_view),
        cmocka_unit_test(one_of_a_swarm_that_leaves_the_view_and_comes_back_is_followed),
        cmocka_unit_test(one_of_many_shapes_is_followed_into_view),
        cmocka_unit_test(the_margin_of_a_materials_base_brings_things_into_view),
        cmocka_unit_test(running_out_of_memory_while_culling_is_an_error),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
