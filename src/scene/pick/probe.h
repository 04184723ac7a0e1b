// The part of space that a pick looks into, and what of a triangle, a plane or a segment is in it.
//
// A probe has a sheared space of its own. There z is depth, and the middle of the pick is the line
// x = y = 0. A point shows at (x, y) / w, where w is z in perspective and otherwise 1.
#ifndef GR_SCENE_PICK_PROBE_H
#define GR_SCENE_PICK_PROBE_H

#include "spatial/static_tree.h"

// Lengths across it are those where w is 1.
typedef struct gr_probe {
    gr_static_plane x, y, z; // from the coordinates of what is being tested
    bool perspective;
    double half_width, half_height; // both zero for a pixel or a ray
    double nearest, furthest;
    double pixel;     // one that the camera draws
    double tolerance; // for lines
    double stretch;   // distance for each unit of depth, down its middle
} gr_probe;

typedef struct gr_corner {
    double x, y, z;
    double u, v; // where it is on the thing that is being tested
} gr_corner;

enum {
    GR_POLYGON_CORNERS = 32
};

// A convex polygon. What a pixel or a ray meets has one corner.
typedef struct gr_polygon {
    int count;
    gr_corner corners[GR_POLYGON_CORNERS];
} gr_polygon;

static inline bool gr_probe_is_area(const gr_probe *probe) {
    return probe->half_width > 0;
}

static inline double gr_probe_w(const gr_probe *probe, const gr_corner *corner) {
    return probe->perspective ? corner->z : 1;
}

static inline double gr_plane_value(const gr_static_plane *plane, goral_vec3 point) {
    const double *n = plane->normal;
    return n[0] * point.x + n[1] * point.y + n[2] * point.z + plane->offset;
}

static inline gr_corner gr_probe_corner(const gr_probe *probe, goral_vec3 point, double u,
                                        double v) {
    return (gr_corner){gr_plane_value(&probe->x, point), gr_plane_value(&probe->y, point),
                       gr_plane_value(&probe->z, point), u, v};
}

// The same probe, for points that this matrix takes to its present coordinates.
gr_probe gr_probe_through(const gr_probe *probe, const goral_mat4 *matrix);

// Makes all that is tested show this much further right and up.
void gr_probe_slide(gr_probe *probe, double right, double up);

// Planes that face inward round it, with `reach` to spare at the sides. Returns how many.
int32_t gr_probe_planes(const gr_probe *probe, double reach, gr_static_plane planes[6]);

// The same in floats, for a tree of spheres: each is moved out by `spare`, for their rounding.
int32_t gr_probe_float_planes(const gr_probe *probe, double reach, double spare,
                              goral_plane planes[6]);

// The line down its middle, on which distance is depth. False if what is being tested has been
// scaled flat, or nearly.
bool gr_probe_axis(const gr_probe *probe, gr_static_ray *ray);

// Above zero if the corners run anticlockwise on the screen.
double gr_probe_winding(const gr_probe *probe, const gr_corner corners[3]);

// Each of these is false if nothing is within `reach` of the probe.

// Cuts the polygon down to what is.
bool gr_probe_clip(const gr_probe *probe, double reach, gr_polygon *polygon);

// No pixel or ray slips between two triangles that share an edge or a corner.
bool gr_probe_triangle(const gr_probe *probe, const gr_corner corners[3], gr_polygon *polygon);

// A line with square ends, and the probe's tolerance. For a pixel or a ray, it gives the point that
// shows closest to it; for an area, the nearest.
bool gr_probe_segment(const gr_probe *probe, gr_corner from, gr_corner to, double half_width,
                      gr_corner *found);

// The points origin + u * across + v * down, for u and v from `low` to `high`.
typedef struct gr_card {
    goral_vec3 origin, across, down;
    goral_vec2 low, high;
} gr_card;

// A quick test, in the world and with two pixels to spare. If it is false, the card may still be
// missed.
static inline bool gr_card_is_far(const gr_probe *probe, const gr_card *card) {
    goral_vec3 a = card->across, d = card->down;
    double size = (fabsf(a.x) + fabsf(a.y) + fabsf(a.z)) * GR_MAX(-card->low.x, card->high.x) +
                  (fabsf(d.x) + fabsf(d.y) + fabsf(d.z)) * GR_MAX(-card->low.y, card->high.y);
    double w = probe->perspective ? gr_plane_value(&probe->z, card->origin) + size : 1;
    size *= probe->stretch;
    return fabs(gr_plane_value(&probe->x, card->origin)) - size >
               (probe->half_width + 2 * probe->pixel) * w ||
           fabs(gr_plane_value(&probe->y, card->origin)) - size >
               (probe->half_height + 2 * probe->pixel) * w;
}

gr_corner gr_card_corner(const gr_probe *probe, const gr_card *card, double u, double v);
bool gr_probe_card(const gr_probe *probe, const gr_card *card, double reach, gr_polygon *polygon);

gr_corner gr_polygon_nearest(const gr_polygon *polygon);

// Round its u and v.
void gr_polygon_bounds(const gr_polygon *polygon, double low[2], double high[2]);

#endif
