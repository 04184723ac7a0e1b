// Finds how a trunk must move and bend for its limbs to reach their targets. All is in body space.
#ifndef GR_CHARACTER_BODY_TRUNK_SOLVER_H
#define GR_CHARACTER_BODY_TRUNK_SOLVER_H

#include "math/algebra.h"

enum {
    GR_TRUNK_JOINTS = 7, // the hips, three of the spine, the neck and two shoulders
    GR_TRUNK_MASSES = 8,
};

typedef struct gr_trunk_joint {
    int above; // an earlier one, or -1 for the first
    goral_vec3 at;
    float stiffness;
    goral_vec3 least, most; // of its turn about each axis
} gr_trunk_joint;

// A place that goes with a joint.
typedef struct gr_trunk_point {
    int joint;
    goral_vec3 at;
} gr_trunk_point;

// The point should be between two distances from the goal.
typedef struct gr_tether {
    gr_trunk_point point;
    goral_vec3 goal;
    float shortest, longest;
    float strength; // zero for none
} gr_tether;

// A joint should have this turn from where it began.
typedef struct gr_bearing {
    int joint;
    goral_quat turn;
    float strength;
} gr_bearing;

typedef struct gr_trunk_problem {
    gr_trunk_joint joints[GR_TRUNK_JOINTS];
    int joint_count;
    gr_tether tethers[6];
    gr_bearing bearings[2];

    // The centre of mass is the sum of these, weighted, and of `rest_of_mass`. It should be within
    // `slack` of above the line between the two supports.
    gr_trunk_point masses[GR_TRUNK_MASSES];
    float shares[GR_TRUNK_MASSES];
    goral_vec3 rest_of_mass, supports[2];
    float slack, balance;
} gr_trunk_problem;

// Each joint's place, and its turn from where it began.
typedef struct gr_trunk_solution {
    gr_frame frames[GR_TRUNK_JOINTS];
} gr_trunk_solution;

gr_trunk_solution gr_trunk_solve(const gr_trunk_problem *problem);

static inline goral_vec3 gr_trunk_point_at(const gr_trunk_problem *problem,
                                           const gr_trunk_solution *solution,
                                           gr_trunk_point point) {
    return gr_frame_out(solution->frames[point.joint],
                        v_sub(point.at, problem->joints[point.joint].at));
}

// Of mass.
goral_vec3 gr_trunk_center(const gr_trunk_problem *problem, const gr_trunk_solution *solution);

#endif
