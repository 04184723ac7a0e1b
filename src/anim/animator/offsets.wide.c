// Takes the differences between poses, and adds them back.
//
// A difference in rotation is kept as modified Rodrigues parameters: the axis times the tangent of
// a quarter of the angle. They are nearly proportional to the angle up to a half turn, and pass to
// and from a quaternion with one division and no trigonometry.
#include "anim/animator/offsets.h"
#include "anim/rotations.h"

// A difference below this share of a number is only rounding.
#define ROUNDING 5e-7f

GR_WIDE_INLINE gr_wide4 load_rotation(const gr_pose_block *block, int lane) {
    return gr_turns_load((const float *)block + lane);
}

GR_WIDE_INLINE void store_rotation(gr_pose_block *block, int lane, gr_wide4 q, gr_wide factor) {
    gr_turns_store((float *)block + lane, gr_turns_scale(q, factor));
}

GR_WIDE_INLINE void subtract_row(float *row, const float *other) {
    gr_wide a = gr_wide_load(row), difference = a - gr_wide_load(other);
    gr_mask real = GR_MASK(gr_wide_abs(difference) > gr_wide_abs(a) * ROUNDING);
    gr_wide_store(row, gr_wide_select(real, difference, gr_wide_splat(0)));
}

static void subtract(goral_pose *pose, const goral_pose *other) {
    for (int32_t i = 0; i < pose->skeleton->block_count; i++) {
        gr_pose_block *a = &pose->blocks[i];
        const gr_pose_block *b = &other->blocks[i];
        for (int lane = 0; lane < GR_POSE_LANES; lane += GR_WIDTH) {
            gr_wide4 from = load_rotation(b, lane);
            gr_wide4 turn =
                gr_turns_mul(load_rotation(a, lane), (gr_wide4){-from.x, -from.y, -from.z, from.w});
            gr_wide below = gr_wide_select(GR_MASK(turn.w < 0.0f), turn.w - 1.0f, turn.w + 1.0f);
            store_rotation(a, lane, turn, 1.0f / below);
            for (int axis = 0; axis < 3; axis++) {
                subtract_row(a->position[axis] + lane, b->position[axis] + lane);
                subtract_row(a->scale[axis] + lane, b->scale[axis] + lane);
            }
        }
    }
    for (int32_t i = 0; i < pose->skeleton->weight_count; i++)
        pose->weights[i] -= other->weights[i];
}

GR_WIDE_INLINE gr_wide left_of(const gr_offset *offset, int at, float position, float velocity) {
    return gr_wide_load(offset->position + at) * position +
           gr_wide_load(offset->velocity + at) * velocity;
}

GR_WIDE_INLINE void turn_block(gr_pose_block *block, const gr_offset *offset, float position,
                               float velocity) {
    for (int lane = 0; lane < GR_POSE_LANES; lane += GR_WIDTH) {
        gr_wide x = left_of(offset, lane, position, velocity);
        gr_wide y = left_of(offset, GR_POSE_LANES + lane, position, velocity);
        gr_wide z = left_of(offset, 2 * GR_POSE_LANES + lane, position, velocity);
        gr_wide square = x * x + y * y + z * z;
        gr_wide4 turn = {x + x, y + y, z + z, 1.0f - square};
        store_rotation(block, lane, gr_turns_mul(turn, load_rotation(block, lane)),
                       1.0f / (1.0f + square));
    }
}

static void apply(goral_pose *pose, const gr_offsets *offsets, float position, float velocity) {
    for (uint32_t i = 0; i < offsets->count; i++) {
        const gr_offset *offset = &offsets->items[i];
        if (offset->path == GORAL_CHANNEL_ROTATION) {
            turn_block(&pose->blocks[offset->first], offset, position, velocity);
        } else if (offset->path == GORAL_CHANNEL_WEIGHTS) {
            uint32_t count = (uint32_t)pose->skeleton->weight_count - offset->first;
            for (uint32_t k = 0; k < count && k < GR_OFFSET_FLOATS; k++)
                pose->weights[offset->first + k] +=
                    offset->position[k] * position + offset->velocity[k] * velocity;
        } else {
            gr_pose_block *block = &pose->blocks[offset->first];
            float(*rows)[GR_POSE_LANES] =
                offset->path == GORAL_CHANNEL_SCALE ? block->scale : block->position;
            for (int at = 0; at < GR_OFFSET_FLOATS; at += GR_WIDTH) {
                float *lanes = &rows[at / GR_POSE_LANES][at % GR_POSE_LANES];
                gr_wide_store(lanes, gr_wide_load(lanes) + left_of(offset, at, position, velocity));
            }
        }
    }
}

const gr_offset_kernels GR_WIDE_NAME(gr_offset_math) = {subtract, apply};
