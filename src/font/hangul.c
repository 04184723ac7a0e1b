// Builds each syllable from its jamo, which share a square by how many strokes each has. The
// arithmetic of syllables is that of the Unicode Standard, section 3.12.
#include "font/hangul.h"

#include <uchar.h>

enum {
    FIRST_SYLLABLE = 0xAC00,
    FIRST_INITIAL = 0x1100,
    FIRST_VOWEL = 0x1161,
    NO_FINAL = 0x11A7,
    INITIALS = 19,
    VOWELS = 21,
    FINALS = 28, // counting none
    SYLLABLES = INITIALS * VOWELS * FINALS
};

// A jamo is drawn in a square of this side. The rest are the font's units.
enum {
    SIDE = 24,
    MARGIN = 4,
    WIDTH = 33,
    TOP = 31,
    BOTTOM = -4
};

#define TALL 2.15f     // the height of an initial that needs all the room above it
#define PEN_WIDTH 3.2f // thinner than the letters', as there are more strokes

typedef struct box {
    float left, right, bottom, top;
} box;

typedef struct consonant {
    float height;       // that it asks for, in gaps between strokes
    const char *path;   // or null, for a pair
    const char *beside; // its form to the left of a vowel, if that differs
    char32_t pair[2];
} consonant;

#define AT(jamo) [(jamo) - U'ㄱ']
#define CIRCLE "12,24 h24,12 v12,0 h0,12 v12,24"
#define SWEEP "1,24 23,24 ~22,8 0,0"

static const consonant consonants[] = {
    AT(U'ㄱ') = {1.4f, .path = "0,24 24,24 24,0", SWEEP},
    AT(U'ㄲ') = {1.4f, .pair = {U'ㄱ', U'ㄱ'}},
    AT(U'ㄳ') = {1.5f, .pair = {U'ㄱ', U'ㅅ'}},
    AT(U'ㄴ') = {1.3f, .path = "0,24 0,0 24,0"},
    AT(U'ㄵ') = {1.8f, .pair = {U'ㄴ', U'ㅈ'}},
    AT(U'ㄶ') = {2.4f, .pair = {U'ㄴ', U'ㅎ'}},
    AT(U'ㄷ') = {1.5f, .path = "23,24 0,24 0,0 24,0"},
    AT(U'ㄸ') = {1.5f, .pair = {U'ㄷ', U'ㄷ'}},
    AT(U'ㄹ') = {2.1f, .path = "0,24 24,24 24,12 0,12 0,0 24,0"},
    AT(U'ㄺ') = {2.1f, .pair = {U'ㄹ', U'ㄱ'}},
    AT(U'ㄻ') = {2.1f, .pair = {U'ㄹ', U'ㅁ'}},
    AT(U'ㄼ') = {2.1f, .pair = {U'ㄹ', U'ㅂ'}},
    AT(U'ㄽ') = {2.1f, .pair = {U'ㄹ', U'ㅅ'}},
    AT(U'ㄾ') = {2.1f, .pair = {U'ㄹ', U'ㅌ'}},
    AT(U'ㄿ') = {2.1f, .pair = {U'ㄹ', U'ㅍ'}},
    AT(U'ㅀ') = {2.4f, .pair = {U'ㄹ', U'ㅎ'}},
    AT(U'ㅁ') = {1.5f, .path = "0,24 24,24 24,0 0,0 0,24"},
    AT(U'ㅂ') = {1.9f, .path = "0,24 0,0 24,0 24,24; 0,14 24,14"},
    AT(U'ㅃ') = {1.9f, .pair = {U'ㅂ', U'ㅂ'}},
    AT(U'ㅄ') = {1.9f, .pair = {U'ㅂ', U'ㅅ'}},
    AT(U'ㅅ') = {1.5f, .path = "12,24 ~11,7 -1,0; 11,17 ~15,5 25,0"},
    AT(U'ㅆ') = {1.5f,
                 .path = "6,24 ~6,8 -1,0; 6,16 ~8,7 11,3; 18,24 ~18,8 11,0; 18,16 ~20,5 25,0"},
    AT(U'ㅇ') = {1.8f, .path = CIRCLE},
    AT(U'ㅈ') = {1.7f, .path = "0,24 24,24; 12,24 ~11,7 -1,0; 11,17 ~15,5 25,0"},
    AT(U'ㅉ') =
        {1.7f,
         .path = "0,24 24,24; 6,24 ~6,8 -1,0; 6,16 ~8,7 11,3; 18,24 ~18,8 11,0; 18,16 ~20,5 25,0"},
    AT(U'ㅊ') = {2.2f, .path = "12,24 12,17; 0,17 24,17; 12,17 ~11,5 -1,0; 11,12 ~15,3 25,0"},
    AT(U'ㅋ') = {2, .path = "0,24 24,24 24,0; 0,12 24,12", SWEEP "; 0,14 19,14"},
    AT(U'ㅌ') = {2.1f, .path = "23,24 0,24 0,0 24,0; 0,12 22,12"},
    AT(U'ㅍ') = {1.6f, .path = "0,24 24,24; 0,0 24,0; 6,24 6,0; 18,24 18,0"},
    AT(U'ㅎ') = {2.7f, .path = "12,25 12,20; -1,20 25,20; 12,13 h22,6 v12,0 h2,6 v12,13"},
};

static const char32_t initials[] = U"ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
static const char32_t finals[] = U" ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ";

// The part of a vowel that stands at the right.
typedef struct upright {
    const char *path;
    float left, right;
    float room; // where what lies to its left ends
} upright;

// The part that lies under the initial.
typedef struct flat {
    const char *path;
    bool rises, hangs; // its stems do
} flat;

static const upright a = {"0,24 0,0; 0,13 24,13", 26, 33, 17};
static const upright ae = {"0,24 0,1; 0,13 24,13; 24,24 24,0", 22, 31, 14};
static const upright ya = {"0,24 0,0; 0,17 24,17; 0,8 24,8", 26, 33, 17};
static const upright yae = {"0,24 0,1; 0,17 24,17; 0,8 24,8; 24,24 24,0", 22, 31, 14};
static const upright eo = {"0,14 24,14; 24,24 24,0", 21, 30, 16};
static const upright e = {"0,14 11,14; 11,24 11,1; 24,24 24,0", 17, 31, 13};
static const upright yeo = {"0,18 24,18; 0,9 24,9; 24,24 24,0", 21, 30, 16};
static const upright ye = {"0,18 11,18; 0,9 11,9; 11,24 11,1; 24,24 24,0", 17, 31, 13};
static const upright i = {"0,24 0,0", 29, 33, 18};
static const upright low_eo = {"0,5 24,5; 24,24 24,0", 21, 30, 20};
static const upright low_e = {"0,5 12,5; 12,24 12,1; 24,24 24,0", 17, 32, 16};

static const flat o = {"0,0 24,0; 12,0 12,24", true, false};
static const flat yo = {"0,0 24,0; 8,0 8,24; 16,0 16,24", true, false};
static const flat u = {"0,24 24,24; 12,24 12,0", false, true};
static const flat yu = {"0,24 24,24; 7,24 7,0; 17,24 17,0", false, true};
static const flat eu = {"0,0 24,0", false, false};

static const struct vowel {
    const flat *flat;
    const upright *upright;
} vowels[VOWELS] = {
    {NULL, &a},    {NULL, &ae},  {NULL, &ya}, {NULL, &yae}, {NULL, &eo}, {NULL, &e},  {NULL, &yeo},
    {NULL, &ye},   {&o, NULL},   {&o, &a},    {&o, &ae},    {&o, &i},    {&yo, NULL}, {&u, NULL},
    {&u, &low_eo}, {&u, &low_e}, {&u, &i},    {&yu, NULL},  {&eu, NULL}, {&eu, &i},   {NULL, &i},
};

uint32_t gr_hangul_join(uint32_t before, uint32_t jamo) {
    uint32_t syllable = before - FIRST_SYLLABLE;
    if (before - FIRST_INITIAL < INITIALS && jamo - FIRST_VOWEL < VOWELS)
        return FIRST_SYLLABLE + ((before - FIRST_INITIAL) * VOWELS + jamo - FIRST_VOWEL) * FINALS;
    if (syllable < SYLLABLES && syllable % FINALS == 0 && jamo - NO_FINAL - 1 < FINALS - 1)
        return before + jamo - NO_FINAL;
    return 0;
}

static void add(gr_figure *figure, const char *path, box in) {
    figure->parts[figure->count++] =
        (gr_part){path,
                  {2, {0, SIDE}, {MARGIN + in.left, MARGIN + in.right}},
                  {2, {0, SIDE}, {in.bottom, in.top}}};
}

static const consonant *consonant_of(char32_t jamo) {
    return &consonants[jamo - U'ㄱ'];
}

static void add_consonant(gr_figure *figure, const consonant *c, box in, bool beside) {
    if (c->path) {
        add(figure, beside && c->beside ? c->beside : c->path, in);
        return;
    }
    float middle = (in.left + in.right) / 2;
    float gap = in.right - in.left > 20 ? 3.2f : 2.6f;
    add_consonant(figure, consonant_of(c->pair[0]),
                  (box){in.left - 1, middle - gap, in.bottom, in.top}, beside);
    add_consonant(figure, consonant_of(c->pair[1]),
                  (box){middle + gap, in.right + 1, in.bottom, in.top}, beside);
}

// An initial at the left, and a vowel at the right. Gives the top of the final's room.
static float add_side_by_side(gr_figure *figure, const consonant *initial, const upright *vowel,
                              const consonant *final) {
    float top = final ? BOTTOM + 6.5f + 3 * final->height : BOTTOM;
    box left = {1, vowel->room, final ? top + 7.5f : 4, final ? TOP - 1.5f : TOP - 4};
    if (initial->height > TALL) {
        left.top = TOP - !final;
        left.bottom -= 1;
    }
    left.left -= !initial->path;
    add_consonant(figure, initial, left, true);
    add(figure, vowel->path, (box){vowel->left, vowel->right, final ? top + 6 : BOTTOM, TOP});
    return top;
}

// The tick of ㅝ and ㅞ lies under the bar, however high that is.
static void add_beside_flat(gr_figure *figure, const upright *side, float bottom, float top,
                            float bar) {
    add(figure, side->path, (box){side->left, side->right, bottom, top});
    if (side == &low_eo || side == &low_e)
        figure->parts[figure->count - 1].y =
            (gr_guides){3, {0, 5, SIDE}, {bottom, GR_MAX(bar - 7, bottom + 0.5f), top}};
}

// An initial over a vowel, which may turn up at the right. Likewise.
static float add_stacked(gr_figure *figure, const consonant *initial, const struct vowel *vowel,
                         const consonant *final) {
    const flat *f = vowel->flat;
    const upright *side = vowel->upright;
    // From the initial to the vowel's bar, and from that to the final or the foot, in gaps.
    float over = f->hangs ? 0.9f : 1.1f, under = f->hangs ? 1.5f : 0.5f;
    if (final) {
        float stem = !side ? 0.25f : side == &i ? 0.6f : 1;
        over = f->rises ? 1.25f : 1;
        under = f->hangs ? 1 + stem : 1;
    }
    float height = final ? initial->height : 1 + initial->height / 2;
    float top = initial->height > TALL ? TOP : TOP - (final ? 1 : 2);
    float gap = (top - BOTTOM) / (height + over + under + (final ? final->height : 0));
    float foot = top - gap * height;
    float bar = foot - gap * over;
    float floor = bar - gap * under;
    add_consonant(figure, initial, side ? (box){2, side->room, foot, top} : (box){5, 28, foot, top},
                  false);

    box in = {0, side ? side->room + 3 : WIDTH, bar, foot};
    if (f->hangs)
        in = (box){in.left, in.right, side && final ? GR_MIN(floor + 5, bar - 3.5f) : floor, bar};
    add(figure, f->path, in);
    if (side)
        add_beside_flat(figure, side, final ? floor + 4.5f : BOTTOM, TOP, bar);
    return floor;
}

static void add_syllable(gr_figure *figure, uint32_t number) {
    const consonant *initial = consonant_of(initials[number / FINALS / VOWELS]);
    const struct vowel *vowel = &vowels[number / FINALS % VOWELS];
    const consonant *final = number % FINALS ? consonant_of(finals[number % FINALS]) : NULL;
    float top = vowel->flat ? add_stacked(figure, initial, vowel, final)
                            : add_side_by_side(figure, initial, vowel->upright, final);
    if (!final)
        return;
    box in = {5, 28, BOTTOM, top};
    if (vowel->upright)
        in = (box){6, vowel->upright->right == WIDTH ? vowel->upright->left + 1 : 30, BOTTOM, top};
    if (!final->path)
        in.left -= 1;
    add_consonant(figure, final, in, false);
}

static void add_lone_vowel(gr_figure *figure, const struct vowel *vowel) {
    const upright *side = vowel->upright;
    const float shift = 11;
    float bar = vowel->flat && vowel->flat->hangs ? 16 : 8;
    if (vowel->flat)
        add(figure, vowel->flat->path,
            (box){1, side ? side->room + 3 : WIDTH - 1, vowel->flat->hangs ? 1 : bar,
                  vowel->flat->hangs ? bar : bar + 12});
    if (side && vowel->flat)
        add_beside_flat(figure, side, -2, TOP - 2, bar);
    else if (side)
        add(figure, side->path, (box){side->left - shift, side->right - shift, -2, TOP - 2});
}

bool gr_hangul_figure(uint32_t character, gr_figure *figure) {
    figure->advance = WIDTH + 2 * MARGIN;
    figure->pen_width = PEN_WIDTH;
    figure->count = 0;
    if (character - FIRST_INITIAL < INITIALS)
        character = initials[character - FIRST_INITIAL];
    else if (character - FIRST_VOWEL < VOWELS)
        character += U'ㅏ' - FIRST_VOWEL;
    else if (character - NO_FINAL - 1 < FINALS - 1)
        character = finals[character - NO_FINAL];

    if (character - FIRST_SYLLABLE < SYLLABLES)
        add_syllable(figure, character - FIRST_SYLLABLE);
    else if (character - U'ㄱ' < GR_COUNT_OF(consonants))
        add_consonant(figure, consonant_of(character), (box){5, 28, 4, 24}, false);
    else if (character - U'ㅏ' < VOWELS)
        add_lone_vowel(figure, &vowels[character - U'ㅏ']);
    return figure->count > 0;
}
