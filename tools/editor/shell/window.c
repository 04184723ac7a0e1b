// Opens the window, and hands its events to the widgets.
#include "shell/window.h"

#include "edits/values.h"

#include <epoxy/gl.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <string.h>

enum {
    SETTLING_FRAMES = 3, // widgets take that many to come to rest
    LONGEST_WAIT = 250   // milliseconds
};

double ed_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

// The widgets' own rasteriser reads TrueType outlines best.
static char *font_for(FcConfig *fonts, const char *wish) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)wish);
    FcConfigSubstitute(fonts, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcPattern *match = FcFontMatch(fonts, pattern, &result);
    FcChar8 *file, *format;
    bool is_usable =
        match && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch &&
        FcPatternGetString(match, FC_FONTFORMAT, 0, &format) == FcResultMatch &&
        (strcmp((char *)format, "TrueType") == 0 || strcmp((char *)format, "CFF") == 0);
    char *path = is_usable ? ed_print("%s", (char *)file) : NULL;
    if (match)
        FcPatternDestroy(match);
    FcPatternDestroy(pattern);
    return path;
}

static void start_widgets(ed_window *window) {
    FcConfig *fonts = FcInitLoadConfigAndFonts();
    char *font = font_for(fonts, "Noto Sans,DejaVu Sans,sans-serif");
    char *korean = font_for(fonts, "NanumGothic,sans-serif:lang=ko");
    FcConfigDestroy(fonts);
    edui_start(window->handle, font, korean);
    window->has_widgets = true;
    free(font);
    free(korean);
}

bool ed_window_open(ed_window *window, goral_size size, goral_error *error) {
    *window = (ed_window){.frames_owed = SETTLING_FRAMES, .now = ed_seconds()};
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") &&
        strcmp(SDL_GetPlatform(), "Linux") == 0)
        return ed_fail(error, "there is no display to open a window on");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    window->has_video = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    if (window->has_video)
        window->handle =
            SDL_CreateWindow("Goral", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                             size.height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (!window->context)
        return ed_fail(error, "cannot open a window with OpenGL 3.3: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(window->handle, 960, 600);
    SDL_GL_SetSwapInterval(1);
    glGenFramebuffers(1, &window->framebuffer);
    glGenTextures(1, &window->view_texture);
    start_widgets(window);
    return true;
}

void ed_window_close(ed_window *window) {
    ed_window_drop_textures(window);
    free(window->textures);
    SDL_free(window->dropped);
    if (window->has_widgets)
        edui_stop();
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    if (window->has_video)
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

// ---- Frames

static bool is_press_or_release(const SDL_Event *event) {
    return event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP ||
           event->type == SDL_KEYUP || (event->type == SDL_KEYDOWN && !event->key.repeat);
}

// While another program drags, this window hears nothing of the pointer.
static void take_drop(ed_window *window, char *path) {
    int x, y, left, top;
    SDL_GetGlobalMouseState(&x, &y);
    SDL_GetWindowPosition(window->handle, &left, &top);
    window->dropped = path;
    window->dropped_at = (goral_vec2){(float)(x - left), (float)(y - top)};
}

static void take(ed_window *window, const SDL_Event *event) {
    edui_take_event(event);
    window->frames_owed = SETTLING_FRAMES;
    window->is_asked_to_close |= event->type == SDL_QUIT;
    if (event->type == SDL_DROPFILE)
        take_drop(window, event->drop.file);
    else if (event->type == SDL_DROPTEXT)
        SDL_free(event->drop.file);
    else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        goral_key_set(&window->input, (goral_key)event->key.keysym.scancode, event->key.state);
}

// The widgets see only how things stand at each frame, so each press and release gets its own,
// after one that shows where the pointer had come to.
static void take_events(ed_window *window) {
    SDL_PumpEvents();
    SDL_Event event;
    bool has_moved = false;
    while (!window->dropped &&
           SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
           !(has_moved && is_press_or_release(&event))) {
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        take(window, &event);
        has_moved |= event.type == SDL_MOUSEMOTION;
        if (is_press_or_release(&event))
            break;
    }
}

void ed_window_begin_frame(ed_window *window, bool is_moving) {
    if (window->frames_owed > 0)
        window->frames_owed--;
    else if (!is_moving)
        SDL_WaitEventTimeout(NULL, LONGEST_WAIT);
    SDL_free(window->dropped);
    window->dropped = NULL;
    window->is_asked_to_close = false;
    take_events(window);
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    window->size = (goral_vec2){(float)width, (float)height};
    double now = ed_seconds();
    window->elapsed = now - window->now;
    window->now = now;
    edui_begin_frame();
}

void ed_window_end_frame(ed_window *window) {
    const double shortest_frame = 1.0 / 240; // for a driver that does not wait for the screen
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glActiveTexture(GL_TEXTURE0);
    edui_end_frame();
    SDL_GL_SwapWindow(window->handle);
    SDL_Delay((Uint32)(1000 * fmax(window->now + shortest_frame - ed_seconds(), 0)));
}

// ---- Textures

static void fill_texture(uint32_t name, goral_size size, const void *pixels) {
    glBindTexture(GL_TEXTURE_2D, name);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

uint32_t ed_window_texture(ed_window *window, const goral_image *image) {
    for (int32_t i = 0; i < window->texture_count; i++)
        if (window->textures[i].image == image)
            return window->textures[i].name;
    ed_texture made = {goral_image_retain(image), 0};
    glGenTextures(1, &made.name);
    fill_texture(made.name, goral_image_size(image), goral_image_pixels(image));
    window->textures = ed_resize(window->textures, (size_t)window->texture_count + 1, sizeof made);
    window->textures[window->texture_count++] = made;
    return made.name;
}

void ed_window_drop_textures(ed_window *window) {
    for (; window->texture_count > 0; window->texture_count--) {
        const ed_texture *last = &window->textures[window->texture_count - 1];
        glDeleteTextures(1, &last->name);
        goral_image_release(last->image);
    }
}

bool ed_window_render(ed_window *window, goral_renderer *renderer, const goral_draw_list *list,
                      goral_size size, goral_error *error) {
    glBindFramebuffer(GL_FRAMEBUFFER, window->framebuffer);
    if (size.width != window->view_size.width || size.height != window->view_size.height) {
        fill_texture(window->view_texture, size, NULL);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               window->view_texture, 0);
        window->view_size = size;
    }
    return goral_renderer_draw(renderer, list, error);
}
