// Dear ImGui, as C. It knows nothing of the editor.
//
// Texts are shown as they are, whatever they hold. A widget with no text of its own is told from
// its like by edui_push. Places are pixels from the window's top left, and colours are 0xRRGGBBAA.
#ifndef ED_SHELL_WIDGETS_H
#define ED_SHELL_WIDGETS_H

#include <goral/image.h>

#include <SDL.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EDUI_TEXT 0xE6E9EFFFu
#define EDUI_DIM 0x8A93A5FFu
#define EDUI_ACCENT 0xF2A93BFFu
#define EDUI_FAULT 0xFF7B72FFu
#define EDUI_WELL 0x14171CFFu

typedef struct edui_box {
    float x, y, width, height;
} edui_box;

// ---- Frames. Each font is a file's path, or null.

void edui_start(SDL_Window *window, const char *font, const char *korean_font);
void edui_stop(void);
void edui_take_event(const SDL_Event *event);
void edui_begin_frame(void);
void edui_end_frame(void); // draws into the bound framebuffer

// ---- Input

enum {
    EDUI_CTRL = 1,
    EDUI_SHIFT = 2
};

int edui_modifiers(void);

// Pressed or repeating, with just these modifiers. Unless Ctrl is one, not while text is typed.
bool edui_key(SDL_Keycode key, int modifiers);
void edui_mute_keys(bool muted); // until the next call, edui_key sees none
bool edui_is_typing(void);
bool edui_is_busy(void); // a widget is held, or typed in

// ---- Layout

void edui_begin_panel(const char *name, edui_box box, bool is_padded);
void edui_end_panel(void);
void edui_begin_strip(const char *name, float height); // it scrolls sideways
void edui_end_strip(void);
void edui_push(int32_t number);
void edui_push_text(const char *text);
void edui_pop(void);
void edui_same_line(void);
void edui_same_line_end(float width); // leaving just so much room
void edui_gap(void);                  // on the same line, further on
void edui_indent(bool further);
void edui_width(float width); // of the next widget; below zero it leaves so much room
void edui_begin_disabled(bool disabled);
void edui_end_disabled(void);
goral_vec2 edui_room(void); // that is left in the panel

// ---- Widgets. Each that edits gives true when it has.

void edui_text(const char *text, uint32_t color);
void edui_paragraph(const char *text, uint32_t color);
void edui_figure(const char *name, const char *value); // at the two ends of a close line
void edui_heading(const char *text);
void edui_label(const char *text, uint32_t color); // in a column of its own, before a widget
void edui_hint(const char *text);                  // when the last widget is pointed at
bool edui_button(const char *text, bool is_on);
bool edui_check(const char *text, bool *value);
bool edui_fold(const char *text); // true while it is open
bool edui_choice(const char *text, bool is_chosen);

typedef struct edui_range {
    double speed;       // for a pixel of dragging; zero is in proportion to the value
    double least, most; // both zero is no limit
    const char *format; // null is "%.6g"
} edui_range;

bool edui_numbers(double *values, int32_t count, edui_range range);
bool edui_slider(double *value, edui_range range);
bool edui_color(goral_color *color);

// Null, or the text after each key, which lasts until the next call.
const char *edui_input(const char *text, const char *placeholder);

// Those that give true are ended by the matching call.
bool edui_begin_list(const char *shown);
void edui_end_list(void);
bool edui_begin_question(const char *title);
bool edui_answer(const char *text, bool is_default); // also given by its first letter
void edui_end_question(bool is_answered);

// A line of a tree, which is left open or shut by itself.
typedef struct edui_row {
    bool is_open, is_clicked;
} edui_row;

edui_row edui_tree_row(const char *text, const char *note, bool has_children, bool is_chosen,
                       bool reveal);

// The last widget may be dragged as this kind of thing, or take one. A drop gives the number if it
// is below `count`, else -1; `along` is where the pointer is, in fractions of the widget.
void edui_offer(const char *kind, int32_t number, const char *text);
int32_t edui_accept(const char *kind, int32_t count, goral_vec2 *along);

// ---- Areas to draw in

typedef struct edui_area {
    edui_box box;
    goral_vec2 mouse, motion;
    goral_vec2 pressed_at; // by the left button
    float wheel;
    bool is_hovered;
    bool is_pressed, is_held, is_released; // the left button, since it went down here
    bool has_moved;                        // since then, by more than a slip
    bool is_double;
    bool is_right_held, is_middle_held;
    bool is_visible;
} edui_area;

// A side of zero takes the room that is left. Drawing is clipped to it until it ends.
edui_area edui_begin_area(goral_vec2 size, bool takes_wheel);
void edui_end_area(void);

void edui_line(goral_vec2 from, goral_vec2 to, uint32_t color, float width);
void edui_outline(goral_vec2 from, goral_vec2 to, uint32_t color, float width);
void edui_fill(goral_vec2 from, goral_vec2 to, uint32_t color);
void edui_triangle(goral_vec2 a, goral_vec2 b, goral_vec2 c, uint32_t color);
void edui_disc(goral_vec2 center, float radius, uint32_t color);
void edui_write(goral_vec2 at, const char *text, uint32_t color); // with a shadow

// `uv` is at the top left, and then clockwise.
void edui_picture(uint32_t texture, goral_vec2 from, goral_vec2 to, const goral_vec2 uv[4],
                  uint32_t tint);

#ifdef __cplusplus
}
#endif

#endif
