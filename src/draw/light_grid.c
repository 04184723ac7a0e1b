// Sorts lights into the cells of the view.
#include "draw/light_grid.h"

#include "base/memory.h"

static bool is_ambient(const gr_light *light) {
    return light->reach == 0 && light->position.z == 0;
}

static size_t cell_at(float place, int cells) {
    float cell = (place + 1) / 2 * (float)cells;
    return cell > 0 ? (size_t)GR_MIN(cell, (float)(cells - 1)) : 0;
}

void gr_light_grid_fill(const gr_light *lights, uint32_t count, uint8_t *cells) {
    size_t stride = (size_t)count + 1;
    for (size_t cell = 0; cell < GR_GRID_CELLS; cell++)
        cells[cell * stride] = 0;
    for (uint32_t i = 0; i < count; i++) {
        const gr_light *light = &lights[i];
        if (is_ambient(light))
            continue;
        size_t last_column = cell_at(light->most.x, GR_GRID_COLUMNS);
        size_t last_row = cell_at(light->most.y, GR_GRID_ROWS);
        for (size_t row = cell_at(light->least.y, GR_GRID_ROWS); row <= last_row; row++) {
            for (size_t column = cell_at(light->least.x, GR_GRID_COLUMNS); column <= last_column;
                 column++) {
                uint8_t *cell = cells + (row * GR_GRID_COLUMNS + column) * stride;
                cell[0]++;
                cell[cell[0]] = (uint8_t)i;
            }
        }
    }
}

goral_vec3 gr_lights_ambient(const gr_light *lights, uint32_t count, int32_t layer) {
    goral_vec3 sum = {0};
    bool any = false;
    for (const gr_light *light = lights; light < lights + count; light++) {
        if (is_ambient(light) && (float)layer >= light->first_layer &&
            (float)layer <= light->last_layer) {
            sum = goral_vec3_add(sum, light->color);
            any = true;
        }
    }
    return any ? sum : (goral_vec3){1, 1, 1};
}
