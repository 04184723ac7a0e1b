// Finds the built-in font's letters, puts accents on them, and kerns them.
#include "font/letters.h"

#include "font/letter_table.h"

#include <stdlib.h>
#include <string.h>
#include <uchar.h>

// Accents are drawn this wide, and this high or deep.
enum {
    ACCENT_WIDTH = 10,
    ACCENT_HEIGHT = 5,
    ACCENT_GAP = 7
};

typedef struct accent {
    uint32_t mark;
    const char *path;
    const char32_t *composed; // each from the letter in the same place below
    const char *bases;
} accent;

enum {
    CEDILLA = 0x327,
    OGONEK = 0x328
};

static const accent accents[] = {
    {0x300, "2,5 7,0", U"ÀÈÌÒÙàèìòù", "AEIOUaeiou"},
    {0x301, "3,0 8,5", U"ÁÉÍÓÚÝáéíóúýĆćŃńŚśŹź", "AEIOUYaeiouyCcNnSsZz"},
    {0x302, "0,0 5,5 10,0", U"ÂÊÎÔÛâêîôû", "AEIOUaeiou"},
    {0x303, "-1,1 ~0,4 2,4 ~4,4 5,2 ~6,0 8,0 ~10,0 11,3", U"ÃÑÕãñõ", "ANOano"},
    {0x304, "0,1 10,1", U"ĀāĒēĪīŌōŪū", "AaEeIiOoUu"},
    {0x306, "0,5 v5,0 h10,5", U"ĂăĞğ", "AaGg"},
    {0x307, "5,1", U"ĖėİŻż", "EeIZz"},
    {0x308, "0,1; 10,1", U"ÄËÏÖÜäëïöüÿŸ", "AEIOUaeiouyY"},
    {0x30A, "5,6 h9,2 v5,-2 h1,2 v5,6", U"ÅåŮů", "AaUu"},
    {0x30B, "0,0 3,5; 8,0 11,5", U"ŐőŰű", "OoUu"},
    {0x30C, "0,5 5,0 10,5", U"ČčĎĚěŇňŘřŠšŤŽž", "CcDEeNnRrSsTZz"},
    {CEDILLA, "6,5 5,3 h9,1 v3,-1", U"ÇçŞş", "CcSs"},
    {OGONEK, "10,5 ~6,3 6,1 v11,0", U"ĄąĘę", "AaEe"},
};

// Each character of the first is drawn as the one in its place in the second.
static const char32_t twins[] = U"\t\u00A0\u2002\u2003\u2009\u202F\u3000‐‑‒―‚′″Đμ～";
static const char32_t twins_of[] = U"       --–—,'\"Ðµ~";

static const gr_letter box = {0, 5, 17, 5, "0,0 0,28 17,28 17,0 0,0"};

uint32_t gr_letter_base(uint32_t character, uint32_t *mark) {
    *mark = 0;
    for (size_t i = 0; character >= U'À' && character <= U'ž' && i < GR_COUNT_OF(accents); i++)
        for (size_t k = 0; accents[i].composed[k]; k++)
            if (accents[i].composed[k] == character) {
                *mark = accents[i].mark;
                return (uint8_t)accents[i].bases[k];
            }
    return character;
}

static int compare(const void *character, const void *letter) {
    return (int)*(const uint32_t *)character - (int)((const gr_letter *)letter)->character;
}

static const gr_letter *find(uint32_t character) {
    if (character >= ' ' && character <= '~')
        return &gr_letters[character - ' '];
    for (size_t i = 0; twins[i]; i++)
        character = character == twins[i] ? twins_of[i] : character;
    const gr_letter *found = bsearch(&character, gr_letters, gr_letter_count, sizeof box, compare);
    return found ? found : &box;
}

static void add_accent(const accent *a, const gr_letter *letter, gr_figure *figure) {
    uint32_t c = letter->character;
    bool is_short = c == U'ı' || c == U'ȷ' || (c >= 'a' && c <= 'z' && !strchr("bdfhklt", (int)c));
    float left = (float)letter->left + (float)(letter->width - ACCENT_WIDTH) / 2;
    float low = is_short ? GR_X_HEIGHT + ACCENT_GAP : GR_CAP_HEIGHT + ACCENT_GAP;
    gr_guides y = {2, {0, ACCENT_HEIGHT}, {low, low + ACCENT_HEIGHT - !is_short}};
    if (a->mark >= CEDILLA)
        y = (gr_guides){2, {0, ACCENT_HEIGHT}, {GR_DESCENDER + 1, 0}};
    if (a->mark == OGONEK)
        left = (float)(letter->left + letter->width - ACCENT_WIDTH - 1);
    figure->parts[figure->count++] =
        (gr_part){a->path, {2, {0, ACCENT_WIDTH}, {left, left + ACCENT_WIDTH}}, y};
}

void gr_letter_figure(uint32_t character, uint32_t mark, gr_figure *figure) {
    const accent *a = NULL;
    for (size_t i = 0; mark && i < GR_COUNT_OF(accents); i++)
        a = accents[i].mark == mark ? &accents[i] : a;
    if (a && mark < CEDILLA)
        character = character == 'i' ? U'ı' : character == 'j' ? U'ȷ' : character;
    const gr_letter *letter = find(character);
    float left = letter->left;
    float span = letter->width ? (float)letter->width : ACCENT_WIDTH;
    figure->advance = left + (float)(letter->width + letter->right);
    figure->pen_width = GR_PEN_WIDTH;
    figure->count = 1;
    figure->parts[0] = (gr_part){letter->path,
                                 {2, {0, span}, {left, left + span}},
                                 {5,
                                  {GR_DESCENDER, 0, GR_X_HEIGHT, GR_CAP_HEIGHT, GR_ASCENDER},
                                  {GR_DESCENDER, 0, GR_X_HEIGHT, GR_CAP_HEIGHT, GR_ASCENDER}}};
    if (a)
        add_accent(a, letter, figure);
}

float gr_letters_kerning(uint32_t first, uint32_t second) {
    static const struct {
        const char *firsts, *seconds;
        float units;
    } pairs[] = {
        {"AL", "TVY", -4},  {"AL", "Wvwy", -2},          {"FPTVY", "AJ.,", -4},
        {"W", "A.,", -2},   {"TY", "acdegmnopqrsu", -4}, {"FVW", "acdegoq", -2},
        {"rvwy", ".,", -3},
    };
    for (size_t i = 0; first && second && (first | second) < 128 && i < GR_COUNT_OF(pairs); i++)
        if (strchr(pairs[i].firsts, (int)first) && strchr(pairs[i].seconds, (int)second))
            return pairs[i].units;
    return 0;
}
