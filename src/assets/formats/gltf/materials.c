// Reads materials, and turns specular and glossiness into metal and roughness.
#include "assets/formats/gltf/materials.h"

#include "assets/formats/gltf/textures.h"
#include "image/image.h"

#include <float.h>
#include <math.h>

#define DIELECTRIC 0.04f // the light that what is not metal reflects, head on

static const goral_surface default_surface = {
    .metallic = 1,
    .roughness = GORAL_SET(1),
};

static bool read_optional(gr_gltf *g, gr_json at, float least, float most,
                          goral_optional_float *out) {
    out->set |= at.value != NULL;
    return gr_gltf_float(g, at, least, most, &out->value);
}

static bool read_metal_rough(gr_gltf *g, const gr_json *at, goral_surface *s, goral_color *color) {
    return gr_json_object(*at) && gr_gltf_factors(g, gr_json_key(at, "baseColorFactor"), color) &&
           gr_gltf_float(g, gr_json_key(at, "metallicFactor"), 0, 1, &s->metallic) &&
           read_optional(g, gr_json_key(at, "roughnessFactor"), 0, 1, &s->roughness) &&
           gr_gltf_read_texture(g, gr_json_key(at, "baseColorTexture"), &s->color_map) &&
           gr_gltf_read_texture(g, gr_json_key(at, "metallicRoughnessTexture"),
                                &s->metal_rough_map);
}

static float brightest(goral_color c) {
    return fmaxf(c.r, fmaxf(c.g, c.b));
}

// A base colour c and metal m scatter c (1 - m) (1 - D), and reflect D (1 - m) + c m. Their sum
// gives c once m is known, and taking c out of the two leaves a quadratic in m.
static float match_metal(goral_color *color, goral_color specular) {
    float reflected = brightest(specular), kept = 1 - reflected;
    if (reflected <= DIELECTRIC)
        return 0;
    float b = brightest(*color) * kept / (1 - DIELECTRIC) + reflected - 2 * DIELECTRIC;
    float root = sqrtf(b * b + 4 * DIELECTRIC * (reflected - DIELECTRIC));
    float metal = fminf((root - b) / (2 * DIELECTRIC), 1);
    float *const channels[] = {&color->r, &color->g, &color->b};
    const float shine[] = {specular.r, specular.g, specular.b};
    for (int i = 0; i < 3; i++) {
        float sum = *channels[i] * kept / (1 - DIELECTRIC) + shine[i] - DIELECTRIC * (1 - metal);
        *channels[i] = fminf(fmaxf(sum, 0), 1);
    }
    return metal;
}

static bool read_specular_gloss(gr_gltf *g, const gr_json *at, goral_surface *s,
                                goral_color *color) {
    goral_color specular = {1, 1, 1, 1};
    float gloss = 1;
    if (!gr_gltf_factors(g, gr_json_key(at, "diffuseFactor"), color) ||
        !gr_gltf_factors(g, gr_json_key(at, "specularFactor"), &specular) ||
        !gr_gltf_float(g, gr_json_key(at, "glossinessFactor"), 0, 1, &gloss) ||
        !gr_gltf_read_texture(g, gr_json_key(at, "diffuseTexture"), &s->color_map))
        return false;
    // Where a map holds the real values, the factors alone would make a mirror.
    gr_json map = gr_json_key(at, "specularGlossinessTexture");
    if (map.value)
        gr_gltf_warn(g, map, "it is not read, so the surface is half glossy and not metal");
    s->metallic = map.value ? 0 : match_metal(color, specular);
    s->roughness.value = 1 - (map.value ? gloss / 2 : gloss);
    return true;
}

static bool read_base(gr_gltf *g, const gr_json *material, const gr_json *extensions,
                      goral_surface *s) {
    gr_json metal = gr_json_key(material, "pbrMetallicRoughness");
    gr_json specular = gr_json_key(extensions, "KHR_materials_pbrSpecularGlossiness");
    bool has_own_fallback = gr_json_key(&metal, "baseColorFactor").value ||
                            gr_json_key(&metal, "baseColorTexture").value;
    goral_color color = {1, 1, 1, 1};
    if (specular.value && !has_own_fallback ? !read_specular_gloss(g, &specular, s, &color)
                                            : !read_metal_rough(g, &metal, s, &color))
        return false;
    s->color = (goral_optional_color){.value = gr_color_encode(color), .set = true};
    return true;
}

// Factors above 1 were the way to a bright glow before there was an extension for it.
static bool read_emission(gr_gltf *g, const gr_json *material, const gr_json *extensions,
                          goral_surface *s) {
    gr_json extension = gr_json_key(extensions, "KHR_materials_emissive_strength");
    float rgb[3] = {0}, strength = 1;
    if (!gr_json_floats(gr_json_key(material, "emissiveFactor"), 3, rgb) ||
        !gr_gltf_float(g, gr_json_key(&extension, "emissiveStrength"), 0, FLT_MAX, &strength))
        return false;
    goral_color c = {fmaxf(rgb[0], 0), fmaxf(rgb[1], 0), fmaxf(rgb[2], 0), 1};
    float excess = fmaxf(brightest(c), 1);
    s->emission = gr_color_encode((goral_color){c.r / excess, c.g / excess, c.b / excess, 1});
    s->emission_strength =
        (goral_optional_float){.value = fminf(strength * excess, FLT_MAX), .set = true};
    return gr_gltf_read_texture(g, gr_json_key(material, "emissiveTexture"), &s->emission_map);
}

static bool read_material(gr_gltf *g, gr_json at, goral_surface *s) {
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    gr_json extensions = gr_json_key(&at, "extensions"), mode = gr_json_key(&at, "alphaMode");
    gr_json normal = gr_json_key(&at, "normalTexture");
    gr_json occlusion = gr_json_key(&at, "occlusionTexture");
    int32_t alpha = GORAL_ALPHA_OPAQUE;
    if (!gr_json_choice(mode, modes, &alpha))
        gr_gltf_warn(g, mode, "it is not OPAQUE, MASK or BLEND, and is taken as the first");
    s->alpha = (goral_alpha)alpha;
    s->name = gr_gltf_name(&at);
    s->unlit = gr_json_key(&extensions, "KHR_materials_unlit").value != NULL;
    return read_base(g, &at, &extensions, s) && read_emission(g, &at, &extensions, s) &&
           gr_json_bool(gr_json_key(&at, "doubleSided"), &s->double_sided) &&
           read_optional(g, gr_json_key(&at, "alphaCutoff"), 0, FLT_MAX, &s->alpha_cutoff) &&
           gr_gltf_read_texture(g, normal, &s->normal_map) &&
           read_optional(g, gr_json_key(&normal, "scale"), -FLT_MAX, FLT_MAX, &s->normal_scale) &&
           gr_gltf_read_texture(g, occlusion, &s->occlusion_map) &&
           read_optional(g, gr_json_key(&occlusion, "strength"), 0, 1, &s->occlusion_strength);
}

bool gr_gltf_read_materials(gr_gltf *g) {
    int32_t count = g->data.surface_count = gr_gltf_count(g, GR_GLTF_MATERIALS);
    goral_surface *surfaces = gr_gltf_new(g, goral_surface, count + 1);
    g->data.surfaces = surfaces;
    for (int32_t i = 0; surfaces && i <= count; i++) {
        surfaces[i] = default_surface;
        if (i < count && !read_material(g, gr_gltf_item(g, GR_GLTF_MATERIALS, i), &surfaces[i]))
            return false;
    }
    return surfaces != NULL;
}
