// A walker: any humanoid, walking over any ground, with no clips. It plans its footprints, and the
// body follows from them. In a scene, see <goral/scene/motion.h>.
//
// A call that fails changes nothing. A null walker is a failure too, or reads as zero.
#ifndef GORAL_CHARACTER_WALKER_H
#define GORAL_CHARACTER_WALKER_H

#include <goral/character/feet.h>

GORAL_BEGIN_DECLARATIONS

// All zero is a plain walk. Each optional is a factor from 0 to 3, and 1 if unset.
typedef struct goral_walk_style {
    goral_optional_float stride; // 0.5 to 1.5; the cadence makes up the speed
    goral_optional_float lift;   // of the swinging foot
    goral_optional_float bounce, sway, arm_swing;
    float crouch; // 0 to 1
    float lean;   // radians forward, -0.5 to 1
    float width;  // how much further apart the feet are, 0 to 0.5 of a leg
} goral_walk_style;

typedef struct goral_walker_desc {
    // Points of the world to walk through, and to stop at the last of. Their heights do not matter.
    const goral_vec3 *path;
    int32_t path_count;
    int32_t next_point;         // that it is going to; `path_count` once it has arrived
    bool loop;                  // after the last comes the first
    goral_optional_float speed; // along the path, on the level; unset suits its legs

    goral_vec3 velocity; // that it wishes for when it has no path, over what it stands on
    goral_vec3 facing;   // that it keeps, by stepping sideways or back; zero is the way it goes

    goral_optional_float step_height; // metres up or down, to 0.7 of a leg; unset is half a leg
    goral_optional_float slope_limit; // radians, to 60 degrees; unset is 42 degrees
    goral_walk_style style;

    // These two count only in a scene.
    uint64_t ground; // the categories of colliders that it stands on and stops at; zero is any
    // How much the hips and legs are the walker's, and not the animator's; 0 to 1, and unset is 1.
    goral_optional_float weight;

    // Where the ground ahead is steeper than 36 degrees, and within its slope limit, it goes on
    // hands and feet, and moves one at a time.
    bool scrambles;
    bool touches_walls; // it steadies itself with a hand on any that is beside it
} goral_walker_desc;

typedef struct goral_walker goral_walker;

// It retains the humanoid and uses its allocator, and begins at the origin. The path is copied.
goral_walker *goral_walker_create(const goral_humanoid *humanoid, const goral_walker_desc *desc,
                                  goral_error *error);
void goral_walker_destroy(goral_walker *walker);

// It goes on from where it is, in mid-step.
bool goral_walker_set(goral_walker *walker, const goral_walker_desc *desc, goral_error *error);

// The path lasts until the walker is next set or steered.
goral_walker_desc goral_walker_describe(const goral_walker *walker);

// Sets those two of the descriptor, and ends any path. For a gamepad, in each step.
bool goral_walker_steer(goral_walker *walker, goral_vec3 velocity, goral_vec3 facing,
                        goral_error *error);

// A shove, as the level velocity that it gives. The walker reels, catches itself with a quick step
// that way, and goes on. For more than about 1.5 m/s, a ragdoll suits better.
bool goral_walker_shove(goral_walker *walker, goral_vec3 velocity, goral_error *error);

// Stands it on the ground beneath that place, in the next update. The transform is from the model
// to the world, and its scale is even and above zero.
bool goral_walker_place(goral_walker *walker, goral_transform transform, goral_error *error);

// Up to a second. It allocates nothing, and gives the same bits on every processor.
bool goral_walker_update(goral_walker *walker, const goral_ground *ground, float seconds,
                         goral_error *error);

// Writes all of a pose of the humanoid's skeleton. False for any other.
bool goral_walker_pose(const goral_walker *walker, goral_pose *pose);

typedef enum goral_walker_status {
    GORAL_WALKER_STANDING,
    GORAL_WALKER_WALKING,
    GORAL_WALKER_ARRIVED, // it stands at the end of its path
    GORAL_WALKER_BLOCKED, // it stands where there is no way on, and goes on if one opens
    GORAL_WALKER_FALLING, // what it stood on has gone
    GORAL_WALKER_NO_GROUND,
} goral_walker_status;

typedef struct goral_walker_state {
    goral_walker_status status;
    goral_transform transform; // from the model to the world
    goral_vec3 velocity;       // over what it stands on
    goral_foot feet[2];
    goral_foot hands[2]; // `planted` while it holds, and at its wrist
    bool scrambling, staggering;
} goral_walker_state;

goral_walker_state goral_walker_get_state(const goral_walker *walker);

// Lines for debugging, with two points each: its footprints, those that it plans, the arc of the
// swinging foot and the rest of its path. Fills in up to `capacity`, and returns how many there
// are.
int32_t goral_walker_outline(const goral_walker *walker, goral_vec3 *points, int32_t capacity);

GORAL_END_DECLARATIONS

#endif
