/* Wraps, places and paints panels. */
#include "host/window/panel.h"

#include "base/text.h"
#include "render/text/text.h"

#include <math.h>
#include <string.h>

/* In the window's units. */
enum {
    FONT_SIZE = 13,
    LINE_HEIGHT = 18,
    BASELINE = 14,
    PADDING = 8,
    MARGIN = 8,
    GAP = 16
};

static const boxwood_color LABEL_COLOR = 0xFFD479FF;

static double pixels(const bw_panel *panel, double units) {
    return round(units * panel->screen->density);
}

static double measure(const bw_panel *panel, const char *text) {
    return bw_text_width(&(boxwood_mark){.text = text, .font_size = pixels(panel, FONT_SIZE)});
}

/* The size of the printable UTF-8 character that `text` starts with, or 0 if there is none. */
static size_t printable_size(const char *text) {
    uint32_t code;
    size_t size = bw_next_character(text, &code);
    return code < ' ' || (code >= 0x80 && code < 0xA0) || code == BW_NOT_UTF8 ? 0 : size;
}

enum {
    SHOWN_SIZE = 5
};

/* Writes what stands for the first character of `text`, and returns how many bytes that covers. */
static size_t show_character(const char *text, char shown[SHOWN_SIZE]) {
    size_t size = printable_size(text);
    if (size == 0) {
        SDL_strlcpy(shown, *text == '\t' ? "    " : "\xEF\xBF\xBD", SHOWN_SIZE);
        return 1;
    }
    memcpy(shown, text, size);
    shown[size] = '\0';
    return size;
}

/* Copies what fits in one line, ending after a space if it can, and returns the rest. */
static const char *take_line(const bw_panel *panel, const char *text, char *line) {
    double room = panel->screen->width - pixels(panel, 2 * (MARGIN + PADDING)) - panel->label_width;
    const char *after_space = NULL;
    size_t length = 0, length_at_space = 0;
    line[0] = '\0';
    while (*text && *text != '\n') {
        char shown[SHOWN_SIZE];
        size_t size = show_character(text, shown);
        room -= measure(panel, shown);
        if (length > 0 && (room < 0 || length + sizeof shown > BW_PANEL_LINE_SIZE)) {
            line[after_space ? length_at_space : length] = '\0';
            return after_space ? after_space : text;
        }
        length += SDL_strlcpy(line + length, shown, sizeof shown);
        if (*text == ' ') {
            after_space = text + 1;
            length_at_space = length;
        }
        text += size;
    }
    return text + (*text == '\n');
}

void bw_panel_add(bw_panel *panel, const char *label, const char *text, boxwood_color color) {
    double room = panel->screen->height - pixels(panel, 2 * (MARGIN + PADDING));
    double most = fmin(floor(room / pixels(panel, LINE_HEIGHT)), BW_PANEL_LINES);
    if (label)
        panel->label_width = fmax(panel->label_width, measure(panel, label) + pixels(panel, GAP));
    for (; *text && panel->count < most; label = NULL) {
        bw_panel_line *line = &panel->lines[panel->count++];
        line->label = label;
        line->color = color;
        text = take_line(panel, text, line->text);
        panel->text_width = fmax(panel->text_width, measure(panel, line->text));
    }
}

static double width_of(const bw_panel *panel) {
    return ceil(panel->label_width + panel->text_width) + 2 * pixels(panel, PADDING);
}

static double height_of(const bw_panel *panel) {
    return panel->count * pixels(panel, LINE_HEIGHT) + 2 * pixels(panel, PADDING);
}

static void paint_text(const bw_panel *panel, const char *text, double x, double y,
                       boxwood_color color) {
    boxwood_mark mark = {.kind = BOXWOOD_MARK_TEXT,
                         .x1 = round(x),
                         .y1 = y,
                         .font_size = pixels(panel, FONT_SIZE),
                         .fill = color,
                         .text = text};
    bw_painter_mark(panel->screen->painter, &mark);
}

static void paint_at(const bw_panel *panel, double left, double top, boxwood_color plate) {
    boxwood_mark mark = {.kind = BOXWOOD_MARK_BOX,
                         .x1 = left,
                         .y1 = top,
                         .x2 = left + width_of(panel),
                         .y2 = top + height_of(panel),
                         .radius = pixels(panel, 5),
                         .fill = plate};
    bw_painter_mark(panel->screen->painter, &mark);
    double x = left + pixels(panel, PADDING);
    for (int i = 0; i < panel->count; i++) {
        const bw_panel_line *line = &panel->lines[i];
        double y = top + pixels(panel, PADDING + BASELINE) + i * pixels(panel, LINE_HEIGHT);
        if (line->label)
            paint_text(panel, line->label, x, y, LABEL_COLOR);
        paint_text(panel, line->text, x + panel->label_width, y, line->color);
    }
}

void bw_panel_paint(const bw_panel *panel, double x_share, double y_share, boxwood_color plate) {
    double margin = pixels(panel, MARGIN);
    double spare_x = panel->screen->width - 2 * margin - width_of(panel);
    double spare_y = panel->screen->height - 2 * margin - height_of(panel);
    paint_at(panel, margin + round(spare_x * x_share), margin + round(spare_y * y_share), plate);
}

static double beside(double point, double gap, double size, double room) {
    return round(point + gap + size <= room ? point + gap : fmax(point - gap - size, 0));
}

void bw_panel_paint_beside(const bw_panel *panel, double x, double y, boxwood_color plate) {
    double gap = pixels(panel, GAP);
    paint_at(panel, beside(x, gap, width_of(panel), panel->screen->width),
             beside(y, gap, height_of(panel), panel->screen->height), plate);
}
