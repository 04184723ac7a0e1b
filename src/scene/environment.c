// Describes and checks a scene's fog, sky and shadows.
#include "scene/environment.h"

#include "scene/checks.h"
#include "scene/fields.h"

#define FURTHEST 1e12f
#define BRIGHTEST 1000.0f

static const char *const fog_modes[] = {"none", "linear", "exp", "exp2"};

static const goral_field fog_fields[] = {
    {GORAL_FIELD(goral_fog, mode, CHOICE), GR_CHOICES(fog_modes)},
    {GORAL_OPTIONAL_FIELD(goral_fog, color, COLOR)},
    {GORAL_FIELD(goral_fog, start, FLOAT)},
    {GORAL_FIELD(goral_fog, end, FLOAT)},
    {GORAL_FIELD(goral_fog, density, FLOAT)},
    {GORAL_FIELD(goral_fog, as_background, BOOL)},
    {GORAL_FIELD(goral_fog, mist_top, FLOAT)},
    {GORAL_FIELD(goral_fog, mist_density, FLOAT)},
};

static const goral_field sky_fields[] = {
    {GORAL_OPTIONAL_FIELD(goral_sky, zenith, COLOR)},
    {GORAL_OPTIONAL_FIELD(goral_sky, horizon, COLOR)},
    {GORAL_OPTIONAL_FIELD(goral_sky, ground, COLOR)},
    {GORAL_OPTIONAL_FIELD(goral_sky, intensity, FLOAT)},
    {GORAL_FIELD(goral_sky, no_sun, BOOL)},
};

static const goral_field shadow_fields[] = {
    {GORAL_FIELD(goral_shadows, off, BOOL)},
    {GORAL_FIELD(goral_shadows, distance, FLOAT)},
    {GORAL_FIELD(goral_shadows, cascades, INT)},
    {GORAL_FIELD(goral_shadows, resolution, INT)},
};

#define SECTION(member, table, ...)                                              \
    {                                                                            \
#member, offsetof(goral_scene_settings, member), sizeof(goral_##member), \
            &(const goral_##member){__VA_ARGS__ }, table, GR_COUNT_OF(table)     \
    }

const gr_section gr_sections[] = {
    SECTION(fog, fog_fields, .mode = GORAL_FOG_LINEAR),
    SECTION(sky, sky_fields, .no_sun = false),
    SECTION(shadows, shadow_fields, .off = false),
};

bool gr_section_is_zero(const gr_section *section, const goral_scene_settings *settings) {
    static const goral_scene_settings zero;
    for (int32_t i = 0; i < section->field_count; i++)
        if (!gr_field_equal(&section->fields[i], gr_section_in(section, settings),
                            gr_section_in(section, &zero)))
            return false;
    return true;
}

static bool check_fog(const goral_fog *fog, goral_error *error) {
    if ((unsigned)fog->mode > GORAL_FOG_EXP2)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "the fog's mode is none of its values");
    if (!(fabsf(fog->start) <= FURTHEST && fabsf(fog->end) <= FURTHEST) ||
        (fog->mode == GORAL_FOG_LINEAR && fog->end <= fog->start))
        return gr_fail(
            error, GORAL_ERROR_ARGUMENT,
            "the fog's start is %g and its end %g; linear fog must end beyond its start, "
            "and only exp and exp2 have a density",
            fog->start, fog->end);
    return gr_color_check("the fog's color", fog->color, error) &&
           gr_range_check("the fog's density", fog->density, FURTHEST, error) &&
           gr_range_check("the mist's density", fog->mist_density, FURTHEST, error) &&
           gr_range_check("the size of mist_top", fabsf(fog->mist_top), FURTHEST, error);
}

static bool check_shadows(const goral_shadows *shadows, goral_error *error) {
    if (shadows->resolution && (shadows->resolution < 64 || shadows->resolution > 4096))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "the shadows' resolution is %d; it must be 64 to 4096", shadows->resolution);
    return gr_range_check("the shadows' distance", shadows->distance, FURTHEST, error) &&
           gr_range_check("the number of cascades", (float)shadows->cascades, 4, error);
}

bool gr_environment_check(const goral_scene_settings *settings, goral_error *error) {
    const goral_sky *sky = &settings->sky;
    if ((unsigned)settings->tone_map > GORAL_TONE_MAP_NONE)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "tone_map is none of its values");
    return check_fog(&settings->fog, error) && check_shadows(&settings->shadows, error) &&
           gr_color_check("the sky's zenith", sky->zenith, error) &&
           gr_color_check("the sky's horizon", sky->horizon, error) &&
           gr_color_check("the sky's ground", sky->ground, error) &&
           gr_range_check("the sky's intensity", gr_value_or(sky->intensity, 1), BRIGHTEST,
                          error) &&
           gr_range_check("exposure", gr_value_or(settings->exposure, 1), FURTHEST, error);
}
