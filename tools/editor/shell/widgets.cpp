// The one C++ file: each function is a few calls of Dear ImGui.
#include "widgets.h"

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace {

constexpr float font_size = 16, label_width = 124, slip = 3;

// The back end asks SDL how the mouse is now, which loses a click that is quicker than a frame.
struct binding {
    ImVec2 mouse{-FLT_MAX, -FLT_MAX};
    bool buttons[3]{};
    bool is_muted = false;
    std::string typed;
};

binding &own() {
    return *static_cast<binding *>(ImGui::GetIO().UserData);
}

ImU32 packed(uint32_t c) {
    return IM_COL32(c >> 24, c >> 16 & 255, c >> 8 & 255, c & 255);
}

ImVec4 shade(uint32_t color) {
    return ImGui::ColorConvertU32ToFloat4(packed(color));
}

ImVec2 im(goral_vec2 v) {
    return {v.x, v.y};
}

goral_vec2 ours(ImVec2 v) {
    return {v.x, v.y};
}

// A label would be cut at "##".
void overwrite(ImDrawList *list, ImVec2 at, float right, const char *text, uint32_t color) {
    ImVec4 clip{at.x, at.y, right, at.y + 2 * font_size};
    list->AddText(nullptr, 0, at, ImGui::GetColorU32(shade(color)), text, nullptr, 0, &clip);
}

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.WindowPadding = {10, 8};
    style.ScrollbarSize = 11;
    style.IndentSpacing = 14;
    const struct {
        uint32_t color;
        std::initializer_list<ImGuiCol> uses;
    } colors[] = {
        {EDUI_TEXT, {ImGuiCol_Text}},
        {EDUI_DIM, {ImGuiCol_TextDisabled}},
        {0x20242CFF, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}},
        {EDUI_WELL, {ImGuiCol_FrameBg, ImGuiCol_Border}},
        {0x2A303BFF, {ImGuiCol_PopupBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}},
        {0x343B49FF,
         {ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Header, ImGuiCol_TitleBgActive}},
        {0x465064FF, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab}},
        {0x56627AFF, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}},
        {EDUI_ACCENT,
         {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
          ImGuiCol_DragDropTarget}},
        {0x00000090, {ImGuiCol_ModalWindowDimBg}},
    };
    for (const auto &entry : colors)
        for (ImGuiCol use : entry.uses)
            style.Colors[use] = shade(entry.color);
}

int grow(ImGuiInputTextCallbackData *data) {
    own().typed.resize(static_cast<size_t>(data->BufTextLen));
    data->Buf = own().typed.data();
    return 0;
}

} // namespace

// ---- Frames

void edui_start(SDL_Window *window, const char *font, const char *korean_font) {
    // Latin, Greek and Cyrillic, and punctuation.
    static const ImWchar european[] = {0x20, 0x52F, 0x1E00, 0x1EFF, 0x2010, 0x205E, 0};
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.UserData = new binding;
    io.ConfigDragClickToInputText = true;
    if (font)
        io.Fonts->AddFontFromFileTTF(font, font_size, nullptr, european);
    else
        io.Fonts->AddFontDefault();
    ImFontConfig merged;
    merged.MergeMode = true;
    merged.OversampleH = 1;
    if (korean_font)
        io.Fonts->AddFontFromFileTTF(korean_font, font_size, &merged,
                                     io.Fonts->GetGlyphRangesKorean());
    set_style();
    ImGui_ImplSDL2_InitForOpenGL(window, SDL_GL_GetCurrentContext());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

void edui_stop() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    delete &own();
    ImGui::DestroyContext();
}

void edui_take_event(const SDL_Event *event) {
    ImGuiIO &io = ImGui::GetIO();
    ImGui_ImplSDL2_ProcessEvent(event);
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        io.KeyCtrl = event->key.keysym.mod & (KMOD_CTRL | KMOD_GUI);
        io.KeyShift = event->key.keysym.mod & KMOD_SHIFT;
    } else if (event->type == SDL_MOUSEMOTION) {
        own().mouse = {static_cast<float>(event->motion.x), static_cast<float>(event->motion.y)};
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        const Uint8 order[] = {SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
        for (int i = 0; i < 3; i++)
            if (event->button.button == order[i])
                own().buttons[i] = event->type == SDL_MOUSEBUTTONDOWN;
    }
}

void edui_begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO &io = ImGui::GetIO();
    io.MousePos = own().mouse;
    std::copy(own().buttons, own().buttons + 3, io.MouseDown);
    // A frame may take longer than a key's delay, which would make one press two.
    io.DeltaTime = std::min(io.DeltaTime, 0.05f);
    ImGui::NewFrame();
}

void edui_end_frame() {
    ImGui::Render();
    ImVec2 caret = ImGui::GetCurrentContext()->PlatformImePos; // for an input method's own window
    if (edui_is_typing()) {
        SDL_Rect line = {static_cast<int>(caret.x), static_cast<int>(caret.y), 1, 24};
        SDL_SetTextInputRect(&line);
    }
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

// ---- Input

int edui_modifiers() {
    return (ImGui::GetIO().KeyCtrl ? EDUI_CTRL : 0) | (ImGui::GetIO().KeyShift ? EDUI_SHIFT : 0);
}

bool edui_key(SDL_Keycode key, int modifiers) {
    return !own().is_muted && edui_modifiers() == modifiers &&
           ((modifiers & EDUI_CTRL) || !edui_is_typing()) && !ImGui::GetTopMostPopupModal() &&
           ImGui::IsKeyPressed(SDL_GetScancodeFromKey(key));
}

void edui_mute_keys(bool muted) {
    own().is_muted = muted;
}

bool edui_is_typing() {
    ImGuiID active = ImGui::GetActiveID();
    return ImGui::GetIO().WantTextInput || (active && ImGui::GetInputTextState(active));
}

bool edui_is_busy() {
    return ImGui::IsAnyItemActive();
}

// ---- Layout

void edui_begin_panel(const char *name, edui_box box, bool is_padded) {
    ImGui::SetNextWindowPos({box.x, box.y});
    ImGui::SetNextWindowSize({box.width, box.height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        is_padded ? ImGui::GetStyle().WindowPadding : ImVec2{});
    bool is_bar = box.height < 3 * font_size;
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus |
                     (is_bar || !is_padded ? ImGuiWindowFlags_NoScrollbar : 0));
    ImGui::PopStyleVar(2);
}

void edui_end_panel() {
    ImGui::End();
}

void edui_begin_strip(const char *name, float height) {
    ImGui::BeginChild(name, {0, height}, false, ImGuiWindowFlags_HorizontalScrollbar);
}

void edui_end_strip() {
    ImGui::EndChild();
}

void edui_push(int32_t number) {
    ImGui::PushID(number);
}

void edui_push_text(const char *text) {
    ImGui::PushID(text);
}

void edui_pop() {
    ImGui::PopID();
}

void edui_same_line() {
    ImGui::SameLine();
}

void edui_same_line_end(float width) {
    ImGui::SameLine(ImGui::GetContentRegionMax().x - width);
}

void edui_gap() {
    ImGui::SameLine(0, 22);
}

void edui_indent(bool further) {
    further ? ImGui::Indent() : ImGui::Unindent();
}

void edui_width(float width) {
    ImGui::SetNextItemWidth(width);
}

void edui_begin_disabled(bool disabled) {
    ImGui::BeginDisabled(disabled);
}

void edui_end_disabled() {
    ImGui::EndDisabled();
}

goral_vec2 edui_room() {
    return ours(ImGui::GetContentRegionAvail());
}

// ---- Widgets

void edui_text(const char *text, uint32_t color) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(shade(color), "%s", text);
}

void edui_paragraph(const char *text, uint32_t color) {
    ImGui::PushTextWrapPos(0);
    ImGui::TextColored(shade(color), "%s", text);
    ImGui::PopTextWrapPos();
}

void edui_figure(const char *name, const char *value) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 1});
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(value).x);
    ImGui::TextUnformatted(value);
    ImGui::PopStyleVar();
}

void edui_heading(const char *text) {
    edui_text(text, EDUI_ACCENT);
    ImGui::Separator();
}

void edui_label(const char *text, uint32_t color) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    float width = std::max(label_width - ImGui::GetCursorPosX(), font_size);
    overwrite(ImGui::GetWindowDrawList(), {at.x, at.y + ImGui::GetStyle().FramePadding.y},
              at.x + width, text, color);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    if (ImGui::CalcTextSize(text).x > width)
        edui_hint(text);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
}

void edui_hint(const char *text) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive())
        ImGui::SetTooltip("%s", text);
}

bool edui_button(const char *text, bool is_on) {
    if (is_on) {
        for (ImGuiCol use : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
            ImGui::PushStyleColor(use, shade(EDUI_ACCENT));
        ImGui::PushStyleColor(ImGuiCol_Text, shade(EDUI_WELL));
    }
    bool is_clicked = ImGui::Button(text);
    ImGui::PopStyleColor(is_on ? 4 : 0);
    return is_clicked;
}

bool edui_check(const char *text, bool *value) {
    return ImGui::Checkbox(*text ? text : "##check", value);
}

bool edui_fold(const char *text) {
    return ImGui::CollapsingHeader(text, ImGuiTreeNodeFlags_DefaultOpen |
                                             ImGuiTreeNodeFlags_AllowItemOverlap);
}

bool edui_choice(const char *text, bool is_chosen) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
    bool is_clicked = ImGui::Selectable("##choice", is_chosen);
    ImGui::PopID();
    overwrite(ImGui::GetWindowDrawList(), at, FLT_MAX, text, is_chosen ? EDUI_ACCENT : EDUI_TEXT);
    return is_clicked;
}

bool edui_numbers(double *values, int32_t count, edui_range range) {
    double largest = 0;
    for (int32_t i = 0; i < count; i++)
        largest = std::max(largest, std::fabs(values[i]));
    double speed = range.speed > 0 ? range.speed : std::max(0.01, largest / 200);
    bool is_limited = range.least < range.most;
    return ImGui::DragScalarN("##numbers", ImGuiDataType_Double, values, count,
                              static_cast<float>(speed), is_limited ? &range.least : nullptr,
                              is_limited ? &range.most : nullptr,
                              range.format ? range.format : "%.6g", ImGuiSliderFlags_AlwaysClamp);
}

bool edui_slider(double *value, edui_range range) {
    return ImGui::SliderScalar("##slider", ImGuiDataType_Double, value, &range.least, &range.most,
                               range.format, ImGuiSliderFlags_AlwaysClamp);
}

bool edui_color(goral_color *color) {
    float parts[] = {color->r, color->g, color->b, color->a};
    bool is_edited = ImGui::ColorEdit4(
        "##color", parts, ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar);
    *color = {parts[0], parts[1], parts[2], parts[3]};
    return is_edited;
}

const char *edui_input(const char *text, const char *placeholder) {
    std::string &typed = own().typed = text;
    bool is_edited =
        ImGui::InputTextWithHint("##input", placeholder, typed.data(), typed.capacity() + 1,
                                 ImGuiInputTextFlags_CallbackResize, grow);
    // While what is typed is refused, it differs from `text` in every frame.
    return is_edited && ImGui::GetCurrentContext()->InputTextState.Edited ? typed.c_str() : nullptr;
}

bool edui_begin_list(const char *shown) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImVec2 at = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
    float right = at.x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight();
    bool is_open = ImGui::BeginCombo("##list", nullptr, ImGuiComboFlags_HeightLargest);
    overwrite(list, {at.x + padding.x, at.y + padding.y}, right, shown, EDUI_TEXT);
    return is_open;
}

void edui_end_list() {
    ImGui::EndCombo();
}

bool edui_begin_question(const char *title) {
    if (!ImGui::IsPopupOpen(title))
        ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), 0, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({480, 0});
    return ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize);
}

bool edui_answer(const char *text, bool is_default) {
    auto is_pressed = [](SDL_Keycode key) {
        return !edui_modifiers() && ImGui::IsKeyPressed(SDL_GetScancodeFromKey(key), false);
    };
    return edui_button(text, is_default) || is_pressed(SDL_tolower(*text)) ||
           (is_default && is_pressed(SDLK_RETURN));
}

void edui_end_question(bool is_answered) {
    if (is_answered)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

edui_row edui_tree_row(const char *text, const char *note, bool has_children, bool is_chosen,
                       bool reveal) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    at.x += ImGui::GetTreeNodeToLabelSpacing();
    if (reveal && !is_chosen)
        ImGui::SetNextItemOpen(true);
    bool is_open = ImGui::TreeNodeEx(
        "##row", ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanFullWidth |
                     ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_DefaultOpen |
                     (has_children ? 0 : ImGuiTreeNodeFlags_Leaf) |
                     (is_chosen ? ImGuiTreeNodeFlags_Selected : 0));
    if (reveal && is_chosen && !ImGui::IsItemVisible())
        ImGui::SetScrollHereY();
    if (ImGui::IsItemVisible()) {
        ImDrawList *list = ImGui::GetWindowDrawList();
        overwrite(list, at, FLT_MAX, text, is_chosen ? EDUI_ACCENT : EDUI_TEXT);
        overwrite(list, {at.x + ImGui::CalcTextSize(text).x + 8, at.y}, FLT_MAX, note, EDUI_DIM);
    }
    // On release, so that a drag takes the whole selection.
    return {is_open, ImGui::IsItemDeactivated() && ImGui::IsItemHovered() &&
                         ImGui::GetIO().MouseClickedPos[0].x >= at.x - 4 &&
                         !ImGui::GetDragDropPayload()};
}

void edui_offer(const char *kind, int32_t number, const char *text) {
    if (!ImGui::BeginDragDropSource())
        return;
    ImGui::SetDragDropPayload(kind, &number, sizeof number);
    ImGui::TextUnformatted(text);
    ImGui::EndDragDropSource();
}

int32_t edui_accept(const char *kind, int32_t count, goral_vec2 *along) {
    ImVec2 least = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    if (!ImGui::BeginDragDropTarget())
        return -1;
    *along = {(own().mouse.x - least.x) / size.x, (own().mouse.y - least.y) / size.y};
    const ImGuiPayload *payload = ImGui::AcceptDragDropPayload(kind);
    int32_t number = payload ? *static_cast<const int32_t *>(payload->Data) : -1;
    ImGui::EndDragDropTarget();
    return number < count ? number : -1;
}

// ---- Areas

edui_area edui_begin_area(goral_vec2 size, bool takes_wheel) {
    const ImGuiIO &io = ImGui::GetIO();
    ImVec2 at = ImGui::GetCursorScreenPos(), room = ImGui::GetContentRegionAvail();
    size = {std::max(size.x > 0 ? size.x : room.x, 1.0f),
            std::max(size.y > 0 ? size.y : room.y, 1.0f)};
    ImGui::InvisibleButton("##area", im(size), ImGuiButtonFlags_MouseButtonMask_);
    if (takes_wheel)
        ImGui::SetItemUsingMouseWheel();
    bool is_active = ImGui::IsItemActive(), is_hovered = ImGui::IsItemHovered();
    edui_area area{};
    area.box = {at.x, at.y, size.x, size.y};
    area.mouse = ours(io.MousePos);
    area.motion = ours(io.MouseDelta);
    area.pressed_at = ours(io.MouseClickedPos[0]);
    area.wheel = is_hovered ? io.MouseWheel : 0;
    area.is_hovered = is_hovered;
    area.is_pressed = ImGui::IsItemActivated() && io.MouseClicked[0];
    area.is_held = is_active && io.MouseDown[0];
    area.is_released = ImGui::IsItemDeactivated() && io.MouseReleased[0];
    area.has_moved = io.MouseDragMaxDistanceSqr[0] > slip * slip;
    area.is_double = is_hovered && ImGui::IsMouseDoubleClicked(0);
    area.is_right_held = is_active && io.MouseDown[1];
    area.is_middle_held = is_active && io.MouseDown[2];
    area.is_visible = ImGui::IsItemVisible();
    ImGui::GetWindowDrawList()->PushClipRect(at, {at.x + size.x, at.y + size.y}, true);
    return area;
}

void edui_end_area() {
    ImGui::GetWindowDrawList()->PopClipRect();
}

void edui_line(goral_vec2 from, goral_vec2 to, uint32_t color, float width) {
    ImGui::GetWindowDrawList()->AddLine(im(from), im(to), packed(color), width);
}

void edui_outline(goral_vec2 from, goral_vec2 to, uint32_t color, float width) {
    ImGui::GetWindowDrawList()->AddRect(ImMin(im(from), im(to)), ImMax(im(from), im(to)),
                                        packed(color), 0, 0, width);
}

void edui_fill(goral_vec2 from, goral_vec2 to, uint32_t color) {
    ImGui::GetWindowDrawList()->AddRectFilled(im(from), im(to), packed(color));
}

void edui_triangle(goral_vec2 a, goral_vec2 b, goral_vec2 c, uint32_t color) {
    ImGui::GetWindowDrawList()->AddTriangleFilled(im(a), im(b), im(c), packed(color));
}

void edui_disc(goral_vec2 center, float radius, uint32_t color) {
    ImGui::GetWindowDrawList()->AddCircleFilled(im(center), radius, packed(color));
}

void edui_write(goral_vec2 at, const char *text, uint32_t color) {
    ImGui::GetWindowDrawList()->AddText({at.x + 1, at.y + 1}, packed(0x000000C0), text);
    ImGui::GetWindowDrawList()->AddText(im(at), packed(color), text);
}

void edui_picture(uint32_t texture, goral_vec2 from, goral_vec2 to, const goral_vec2 uv[4],
                  uint32_t tint) {
    ImGui::GetWindowDrawList()->AddImageQuad(
        reinterpret_cast<ImTextureID>(uintptr_t{texture}), im(from), {to.x, from.y}, im(to),
        {from.x, to.y}, im(uv[0]), im(uv[1]), im(uv[2]), im(uv[3]), packed(tint));
}
