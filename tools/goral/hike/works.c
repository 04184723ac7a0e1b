// What is built of rock on the trail, each to suit the hiker's build.
#include "plan.h"

goral_object put_thing(hike *h, goral_object_desc place, goral_mesh_desc mesh, bool collides) {
    goral_object thing = goral_object_create(h->scene, &place);
    goral_object_collider hull = {GORAL_COLLIDER_HULL, .friction = GORAL_SET(1)};
    mesh.roughness.value = mesh.roughness.set ? mesh.roughness.value : 0.95f;
    mesh.roughness.set = true;
    return goral_mesh_add(h->scene, thing, &mesh) &&
                   (!collides || goral_colliders_add(h->scene, thing, &hull, 1))
               ? thing
               : (goral_object){0};
}

static uint32_t next_salt(const hike *h) {
    return 16 * (uint32_t)goral_object_count(h->scene);
}

static goral_mesh_desc stone(const hike *h, goral_geometry *const *geometries) {
    float shade = 0.6f + 0.05f * chance(h->seed, next_salt(h));
    return (goral_mesh_desc){.geometry = geometries[next_salt(h) % ROCK_SHAPES],
                             .color = GORAL_SET({shade + 0.02f, shade, shade - 0.02f, 1})};
}

// By the middle of its top, in the leg's axes, and its size across, up and along.
static bool put_slab(hike *h, const leg *l, goral_vec3 top, goral_vec3 size, float shake) {
    goral_quat turn = goral_quat_from_axis_angle(UP, shake * chance(h->seed, next_salt(h) + 1));
    goral_object_desc place = {"slab", .position = leg_point(l, top.z, top.y - size.y / 2, top.x),
                               goral_quat_mul(turn, leg_rotation(l)), GORAL_SET(size)};
    return put_thing(h, place, stone(h, h->shapes.slabs), true).index;
}

static bool put_rock(hike *h, const leg *l, float along, float inward, float size) {
    goral_touch touch;
    if (!sound(h, leg_point(l, along, 0, inward), &touch))
        return true;
    goral_object_desc place = {
        "rock", .position = stepped(touch.point, UP, 0.15f * size),
        goral_quat_from_axis_angle(UP, 3 * chance(h->seed, next_salt(h) + 1)),
        GORAL_SET({size, 0.85f * size, 1.1f * size})};
    return put_thing(h, place, stone(h, h->shapes.rocks), true).index;
}

static bool build_stairs(hike *h, const leg *l, float width) {
    const int count = 11;
    const float tread = 0.36f;
    bool whole = true;
    for (int i = 1; i <= count; i++) {
        float top = l->rise * (float)i / (float)count, length = i < count ? 0.75f : 1;
        float aside = 0.08f * chance(h->seed, next_salt(h) + 2);
        whole &= put_slab(h, l, VEC(aside, top, 1.2f + tread * (float)(i - 1) + length / 2),
                          VEC(width + 0.6f, 0.6f, length), 0.05f);
    }
    return whole;
}

static bool build_stones(hike *h, const leg *l, float width) {
    const int count = 6;
    const float first = 2.0f, pitch = (l->length - 2 * first + 0.14f) / (float)count;
    goral_object_desc place = {"pond", .position = leg_point(l, l->length / 2, -0.24f, 0),
                               leg_rotation(l)};
    goral_mesh_desc water = {GORAL_PRIMITIVE_PLANE,
                             {4.8f, 1, l->length - 2.6f},
                             .color = GORAL_SET({0.2f, 0.48f, 0.6f, 1}),
                             .roughness = GORAL_SET(0.25f),
                             .no_shadow = true};
    bool whole = put_thing(h, place, water, false).index;
    for (int end = 0; end < 2; end++)
        whole &= put_slab(h, l, VEC(0, 0.02f, end ? l->length - 1.45f : 1.45f),
                          VEC(width + 0.8f, 1, 1), 0.03f);
    for (int i = 0; i < count; i++) {
        goral_vec3 top = {0.07f * chance(h->seed, next_salt(h) + 2),
                          0.03f * chance(h->seed, next_salt(h) + 3),
                          first - 0.07f + pitch * ((float)i + 0.5f)};
        whole &= put_slab(h, l, top, VEC(width, 0.9f, 0.47f), 0.1f);
    }
    return whole;
}

// The wall leans back, which leaves room for a large head.
static bool build_ledge(hike *h, const leg *l, float width) {
    const float lean = 0.14f, tall = 5, thick = 1.8f, shoulder = 1.4f;
    float gap = h->build.span + 0.55f * h->build.arm;
    bool whole = true;
    for (int i = 0; i < 4; i++) {
        float along = 1.7f + (l->length - 3.4f) * (float)i / 3;
        whole &= put_slab(h, l,
                          VEC((gap - width / 2) / 2 + 0.1f, 0.02f + 0.012f * (float)(i % 2), along),
                          VEC(gap + width / 2 + 0.3f, 1.3f, 1.85f), 0.02f);
        along = 2.2f + (l->length - 4.4f) * (float)i / 3;
        float up = 0.9f + 0.25f * chance(h->seed, next_salt(h) + 2);
        goral_quat back = goral_quat_from_axis_angle(goral_vec3_cross(UP, l->inward), lean);
        goral_object_desc place = {
            "wall",
            .position = leg_point(l, along, up,
                                  gap + thick / 2 + lean * (up - shoulder) + 0.01f * (float)i),
            goral_quat_mul(back, leg_rotation(l)), GORAL_SET({thick, tall, 1.9f})};
        whole &= put_thing(h, place, stone(h, h->shapes.slabs), true).index != 0;
    }
    return whole;
}

static bool build_summit(hike *h, const leg *l) {
    goral_vec3 foot = leg_point(l, l->length + 0.6f + h->build.span, l->rise, 0.7f + h->build.span);
    goral_mesh_desc pole = {GORAL_PRIMITIVE_CYLINDER, .radius = 0.025f, .height = 3, .segments = 6,
                            .color = GORAL_SET({0.45f, 0.3f, 0.2f, 1})};
    goral_mesh_desc flag = {.size = {0.02f, 0.45f, 0.75f},
                            .color = GORAL_SET({0.9f, 0.2f, 0.15f, 1})};
    return put_thing(h, (goral_object_desc){"pole", .position = stepped(foot, UP, 1)}, pole, false)
               .index &&
           put_thing(h,
                     (goral_object_desc){
                         "flag", .position = stepped(stepped(foot, UP, 2.25f), l->way, 0.38f),
                         leg_rotation(l)},
                     flag, false)
               .index &&
           put_rock(h, l, l->length + 0.6f + h->build.span, 0.7f + h->build.span, 0.55f);
}

static bool build_leg(hike *h, const leg *l) {
    float width = 2 * h->build.track + 0.55f;
    bool whole = true;
    switch (l->situation) {
    case GENTLE_TRAIL:
        return put_rock(h, l, 4.2f, 0.3f, 1.1f) && put_rock(h, l, 5.4f, 1.5f, 0.7f);
    case ROCK_STAIRS:
        return build_stairs(h, l, width);
    case HIGH_STEP:
        return put_slab(h, l, VEC(0, l->rise + 0.02f, 3.1f), VEC(width + 1.6f, 1, 1.7f), 0.04f);
    case STEPPING_STONES:
        return build_stones(h, l, width);
    case LEDGE:
        return build_ledge(h, l, width);
    case SCRAMBLE:
        for (int i = 0; i < 3; i++)
            whole &= put_rock(h, l, 2.1f + 0.9f * (float)i, 1.3f + h->build.span,
                              1.1f + 0.2f * chance(h->seed, next_salt(h) + 2));
        return whole;
    case BRIDGE:
        for (int end = 0; end < 2; end++)
            whole &= put_slab(h, l, VEC(0, 0.02f, end ? l->length - 1.25f : 1.25f),
                              VEC(width + 1.3f, 1.6f, 1.1f), 0);
        return whole && bridge_build(h, l);
    case SUMMIT:
        return build_summit(h, l);
    default:
        return true;
    }
}

bool works_build(hike *h) {
    bool whole = true;
    for (int32_t i = 0; whole && i < h->leg_count; i++)
        whole = build_leg(h, &h->legs[i]);
    return whole;
}
