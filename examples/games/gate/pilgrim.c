// The hero. Its state machine, in level.json, picks the clips, and their root motion moves it.
#include "gate.h"

#define WALK 1.4f // metres a second, for which the clips were made
#define RUN 3.6f
#define TURN_RATE 9.0f // radians a second
#define THROW_SPEED 13.0f
#define RELOAD 0.6f
#define TRUCE 2.5f   // seconds after it has got up
#define SHOVE 160.0f // newton seconds

bool is_floored(goral_scene *scene, goral_object character) {
    goral_ragdoll_state state = goral_ragdoll_get_state(goral_object_ragdoll(scene, character));
    return state.down || state.rising;
}

void pilgrim_knock_down(const goral_step *step, goral_object object, goral_vec3 way) {
    pilgrim *p = game_data(step, object, &pilgrim_behaviour);
    goral_ragdoll *ragdoll = goral_object_ragdoll(step->scene, object);
    p->truce = TRUCE;
    p->falls++;
    goral_ragdoll_set_mode(ragdoll, GORAL_RAGDOLL_LIMP, NULL);
    int32_t chest =
        goral_ragdoll_find_part(ragdoll, goral_object_find_joint(step->scene, object, "chest"));
    goral_body_add_impulse(goral_scene_physics(step->scene),
                           goral_ragdoll_get_part(ragdoll, chest).body,
                           goral_vec3_scale(way, SHOVE));
}

static float heading_of(goral_quat rotation) {
    goral_vec3 ahead = goral_quat_rotate(rotation, (goral_vec3){0, 0, 1});
    return goral_atan2(ahead.x, ahead.z);
}

static void throw_ball(const goral_step *step, goral_vec3 ahead) {
    const game *g = step->context;
    goral_vec3 from = goral_vec3_add(goral_object_position(step->scene, step->self),
                                     (goral_vec3){0.7f * ahead.x, 1.35f, 0.7f * ahead.z});
    goral_object ball = goral_scene_place(step->scene, g->assets, "gate/ball.json",
                                          &(goral_object_desc){.position = from}, NULL);
    goral_body_set_velocity(goral_scene_physics(step->scene), goral_object_body(step->scene, ball),
                            goral_vec3_add(goral_vec3_scale(ahead, THROW_SPEED), UP));
    goral_animator_set(goral_object_animator(step->scene, step->self), "throw", 1, NULL);
}

// It turns towards the stick, as the camera sees that. Returns the speed that is wished for.
static float steer(const goral_step *step) {
    const pilgrim *p = step->data;
    goral_scene *scene = step->scene;
    goral_vec2 stick = {goral_scene_action(scene, step->input, "across").value,
                        goral_scene_action(scene, step->input, "nearer").value};
    float push = fminf(goral_vec2_length(stick), 1);
    if (push == 0)
        return 0;
    float heading = heading_of(goral_object_rotation(scene, step->self));
    float wish =
        heading_of(goral_object_rotation(scene, p->camera)) + goral_atan2(stick.x, stick.y);
    float turn = remainderf(wish - heading, 2 * GORAL_PI), most = TURN_RATE * step->dt;
    heading += fmaxf(fminf(turn, most), -most);
    goral_object_set_rotation(scene, step->self, goral_quat_from_axis_angle(UP, heading));
    return goral_scene_action(scene, step->input, "walk").down ? WALK : fmaxf(push * RUN, WALK);
}

static void act(const goral_step *step) {
    pilgrim *p = step->data;
    goral_scene *scene = step->scene;
    bool is_up = !is_floored(scene, step->self), is_free = is_up && !p->has_won;
    p->truce = fmaxf(p->truce - (is_up ? step->dt : 0), 0);
    goral_ragdoll *ragdoll = goral_object_ragdoll(scene, step->self);
    if (goral_ragdoll_get_state(ragdoll).still && p->falls < LIVES)
        goral_ragdoll_set_mode(ragdoll, GORAL_RAGDOLL_ANIMATED, NULL);
    p->reload = fmaxf(p->reload - step->dt, 0);
    goral_animator *animator = goral_object_animator(scene, step->self);
    goral_animator_set(animator, "speed", is_free ? steer(step) : 0, NULL);
    goral_animator_set(animator, "won", p->has_won, NULL);
    if (is_free && p->reload == 0 && goral_scene_action(scene, step->input, "throw").pressed) {
        p->reload = RELOAD;
        throw_ball(step, goral_quat_rotate(goral_object_rotation(scene, step->self),
                                           (goral_vec3){0, 0, 1}));
    }
}

static const goral_field fields[] = {
    {GORAL_FIELD(pilgrim, camera, OBJECT)}, {GORAL_FIELD(pilgrim, reload, FLOAT)},
    {GORAL_FIELD(pilgrim, truce, FLOAT)},   {GORAL_FIELD(pilgrim, bells, INT)},
    {GORAL_FIELD(pilgrim, falls, INT)},     {GORAL_FIELD(pilgrim, has_won, BOOL)},
};

const goral_behaviour_desc pilgrim_behaviour = {"pilgrim", sizeof(pilgrim), .fields = fields,
                                                LENGTH_OF(fields), .update = act};
