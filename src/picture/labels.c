/* Places text beside shapes and in boxes. It is laid out level, and then turned about a pivot. */
#include "picture/labels.h"

#include "picture/marks.h"

#include <string.h>

/* In font sizes. */
static const double baseline = 0.975, padding = 0.3;

static const double most_padding = 0.1;     /* of a box's width, on each side */
static const double most_frame_heights = 4; /* that the text of a text object may take */
static const double smallest_font_pixels = 6;
static const double slack = 1e-4; /* for the rounding of a box's edges */

typedef struct turn {
    double angle, sine, cosine, pivot[2];
} turn;

static turn turn_about(const bw_style *style, const double pivot[2]) {
    double angle = style->rich ? style->rich->angle : 0;
    return (turn){angle,
                  angle == 0 ? 0 : sin(angle),
                  angle == 0 ? 1 : cos(angle),
                  {pivot[BW_X], pivot[BW_Y]}};
}

static bw_pair turned(const turn *by, double x, double y) {
    if (by->angle == 0)
        return (bw_pair){x, y};
    x -= by->pivot[BW_X];
    y -= by->pivot[BW_Y];
    return bw_pair_load(by->pivot) +
           (bw_pair){x * by->cosine - y * by->sine, x * by->sine + y * by->cosine};
}

static bw_rect turned_bounds(const turn *by, const bw_rect *rect) {
    bw_pair low = {INFINITY, INFINITY}, high = -low;
    for (int i = 0; i < 4; i++) {
        bw_pair corner = turned(by, (i & 1 ? rect->max : rect->min)[BW_X],
                                (i & 2 ? rect->max : rect->min)[BW_Y]);
        low = bw_pair_min(low, corner);
        high = bw_pair_max(high, corner);
    }
    return bw_rect_of_pairs(low, high);
}

/* How far along a width an alignment lies: 0, a half or 1. */
static double share_of(boxwood_align align) {
    return align == BOXWOOD_ALIGN_LEFT ? 0 : align == BOXWOOD_ALIGN_CENTER ? 0.5 : 1;
}

static bw_valign valign_of(const bw_style *style, bw_valign usual) {
    return style->rich && style->rich->valign != BW_USUAL_VALIGN ? style->rich->valign : usual;
}

static bool is_plain(const boxwood_span *span) {
    return !span->next && !span->family && !span->font && !span->bold && !span->italic;
}

/* Gives the mark its text, and its spans if it needs any. */
static void write_line(bw_picture *picture, const bw_text_line *line, boxwood_mark *mark) {
    const char *ending = line->ending ? line->ending : "";
    char *text = bw_store(picture, line->end - line->start + strlen(ending) + 1);
    boxwood_span *slice = bw_slice_spans(picture, line->start, line->end), *last = NULL;
    size_t at = line->start, length = 0;
    bool needs_spans = !is_plain(slice);
    mark->text = text;
    mark->fill = slice->color;
    for (const boxwood_span *span = slice; span && text; at += span->length, span = span->next) {
        size_t shown = bw_copy_shown(picture, at, at + span->length, text + length);
        if (!span->next)
            shown += strlen(memcpy(text + length + shown, ending, strlen(ending) + 1));
        length += shown;
        boxwood_span *kept = needs_spans && shown > 0 ? bw_store(picture, sizeof *kept) : NULL;
        if (!kept)
            continue;
        *kept = *span;
        kept->next = NULL;
        kept->length = shown;
        kept->font_size *= picture->lens->power;
        *(last ? &last->next : &mark->spans) = kept;
        last = kept;
    }
}

static boxwood_mark *mark_line(bw_picture *picture, const bw_text_line *line, boxwood_align align,
                               const turn *by, double x, double top) {
    boxwood_mark *mark = bw_add_mark(picture, BOXWOOD_MARK_TEXT);
    bw_pair start = turned(by, x, top + baseline * line->size);
    mark->align = align;
    mark->x1 = start[BW_X];
    mark->y1 = start[BW_Y];
    mark->font_size = line->size;
    mark->angle = by->angle;
    mark->direction = line->direction;
    write_line(picture, line, mark);
    return mark;
}

void bw_measure_text(bw_picture *picture, double size[2]) {
    size[BW_X] = 0;
    size[BW_Y] = bw_split_lines(picture);
    for (size_t i = 0; i < picture->prose.lines.count; i++)
        size[BW_X] = bw_max(bw_measure_line(picture, picture->prose.lines.at[i]), size[BW_X]);
}

/* The top of the text, at the place that its lines are aligned to. A label stands clear of its
 * shape: beside a point, or else above. */
static bw_pair find_start(const bw_figure *figure, const bw_look *look, const bw_anchor *anchor,
                          double height) {
    double gap = 0, side = 1 - 2 * share_of(look->align);
    bw_valign valign = valign_of(figure->style, BW_TOP);
    double lift = height * valign / BW_BOTTOM;
    if (!figure->is_text) {
        gap = look->radius + look->stroke_width / 2 + padding * look->font_size;
        if (valign_of(figure->style, BW_USUAL_VALIGN) != BW_USUAL_VALIGN)
            lift += gap * ((double)valign - BW_MIDDLE);
        else if (bw_shape_form(figure->shape) == BW_DOT && side != 0)
            lift = height / 2;
        else
            lift = anchor->slant * side < 0 ? 0 : height + gap / 2;
    }
    return (bw_pair){anchor->at[BW_X] + side * gap, anchor->at[BW_Y] - lift};
}

bw_rect bw_place_text(bw_picture *picture, const bw_figure *figure, const bw_look *look,
                      const bw_anchor *anchor) {
    double size[2];
    bw_take_up_label(picture, figure->style, look);
    bw_measure_text(picture, size);
    bw_pair corner = find_start(figure, look, anchor, size[BW_Y]);
    corner[BW_X] -= share_of(look->align) * size[BW_X];
    bw_rect level = bw_rect_of_pairs(corner, corner + bw_pair_load(size));
    turn by = turn_about(figure->style, anchor->at);
    return turned_bounds(&by, &level);
}

/* A very long line is marked piece by piece, as far as it shows. */
static void mark_unbroken(bw_picture *picture, bw_text_line line, boxwood_align align,
                          const turn *by, bw_pair start, const bw_rect *window) {
    double x = start[BW_X], share = share_of(align);
    for (bool is_first = true; line.start < line.end; is_first = false) {
        bw_text_line piece = bw_measure_piece(picture, line);
        if (is_first && piece.end < line.end && share > 0) {
            x -= share * bw_measure_line(picture, line);
            align = BOXWOOD_ALIGN_LEFT;
        }
        double left = x - share_of(align) * piece.width;
        if (left > window->max[BW_X])
            return;
        if (left + piece.width >= window->min[BW_X])
            mark_line(picture, &piece, align, by, x, start[BW_Y]);
        x += piece.width;
        line.start = piece.end;
    }
}

void bw_mark_text(bw_picture *picture, const bw_figure *figure, const bw_look *look,
                  const bw_anchor *anchor, const bw_rect *window) {
    bw_take_up_label(picture, figure->style, look);
    bw_pair start = find_start(figure, look, anchor, bw_split_lines(picture));
    turn by = turn_about(figure->style, anchor->at), back = by;
    back.sine = -by.sine;
    bw_rect level_window = turned_bounds(&back, window);
    for (size_t i = 0; i < picture->prose.lines.count && start[BW_Y] <= level_window.max[BW_Y];
         i++) {
        bw_text_line line = picture->prose.lines.at[i];
        if (start[BW_Y] + BW_LINE_HEIGHT * line.size >= level_window.min[BW_Y])
            mark_unbroken(picture, line, look->align, &by, start, &level_window);
        start[BW_Y] += BW_LINE_HEIGHT * line.size;
    }
}

static double side_margin(const bw_picture *picture, double width) {
    return bw_min(padding * picture->prose.largest_size, width * most_padding);
}

void bw_size_label(bw_picture *picture, double most_width, double size[2]) {
    double room = bw_min(most_width - 2 * side_margin(picture, most_width), DBL_MAX), width = 0;
    size[BW_Y] = bw_wrap_lines(picture, room, INFINITY);
    for (size_t i = 0; i < picture->prose.lines.count; i++)
        width = bw_max(picture->prose.lines.at[i].width, width);
    size[BW_X] = width + 2 * side_margin(picture, width / (1 - 2 * most_padding));
}

/* Shrinks the text to a box that is lower than a line. False if it would be too small to read. */
static bool fit_height(bw_prose *prose, double height) {
    double size = prose->largest_size, fitted = height / BW_LINE_HEIGHT;
    if (size * BW_LINE_HEIGHT <= height + slack)
        return true;
    for (size_t i = 0; i < prose->runs.count; i++)
        prose->runs.at[i].span.font_size = prose->runs.at[i].span.font_size / size * fitted;
    prose->largest_size = fitted;
    return fitted >= smallest_font_pixels;
}

/* Leaves the lines that show, and returns their height. */
static double fill_box(bw_picture *picture, double width, double height) {
    bw_prose *prose = &picture->prose;
    double used = 0;
    bw_wrap_lines(picture, width, height);
    for (size_t i = 0; i < prose->lines.count; i++) {
        bw_text_line *line = &prose->lines.at[i];
        const char *rest = prose->text.at + line->next;
        used += BW_LINE_HEIGHT * line->size;
        if (line->width > width + 2 * slack ||
            (i + 1 == prose->lines.count && rest[strspn(rest, " \n")]))
            prose->lines.count = i + bw_cut_line_short(picture, line, width);
    }
    return used;
}

void bw_mark_label(bw_picture *picture, const bw_style *style, const bw_look *look,
                   const bw_rect *box) {
    bw_pair middle = bw_middle(box);
    turn by = turn_about(style, bw_point_of_pair(middle).at);
    bw_rect area = *box;
    if (fabs(by.sine) > fabs(by.cosine)) { /* the lines run along the box's height */
        bw_pair half = {box->max[BW_Y] - middle[BW_Y], box->max[BW_X] - middle[BW_X]};
        area = bw_rect_of_pairs(middle - half, middle + half);
    }
    double width = area.max[BW_X] - area.min[BW_X], height = area.max[BW_Y] - area.min[BW_Y];
    bw_take_up_label(picture, style, look);
    if (picture->prose.text.count == 0 || !fit_height(&picture->prose, height))
        return;
    double margin = side_margin(picture, width);
    width -= 2 * margin;
    double spare = height - fill_box(picture, width, height);
    double inset = bw_min(spare / 2, padding * picture->prose.largest_size);
    const double drops[] = {[BW_TOP] = inset, [BW_MIDDLE] = spare / 2, [BW_BOTTOM] = spare - inset};
    double x = area.min[BW_X] + margin + share_of(look->align) * width;
    double top = area.min[BW_Y] +
                 drops[valign_of(style, look->align == BOXWOOD_ALIGN_CENTER ? BW_MIDDLE : BW_TOP)];
    const boxwood_rect *clip = bw_store_clip(picture, box);
    for (size_t i = 0; i < picture->prose.lines.count; i++) {
        const bw_text_line *line = &picture->prose.lines.at[i];
        if (line->end > line->start || line->ending)
            mark_line(picture, line, look->align, &by, x, top)->clip = clip;
        top += BW_LINE_HEIGHT * line->size;
    }
}

void bw_mark_lettering(bw_picture *picture, const bw_style *style, const bw_look *look,
                       const bw_lettering *frame, const bw_rect *box) {
    bw_prose *prose = &picture->prose;
    bw_take_up_label(picture, style, look);
    if (prose->text.count == 0)
        return;
    if (!style->rich) {
        prose->runs.at->span.family = frame->family;
        prose->runs.at->span.bold = frame->bold;
        prose->runs.at->span.italic = frame->italic;
    }
    double width = box->max[BW_X] - box->min[BW_X], height = box->max[BW_Y] - box->min[BW_Y];
    double used = bw_wrap_lines(picture, frame->wraps ? width : DBL_MAX,
                                most_frame_heights * bw_max(height, prose->largest_size));
    bw_pair middle = bw_middle(box);
    turn by = {frame->angle, sin(frame->angle), cos(frame->angle), {middle[BW_X], middle[BW_Y]}};
    double top = box->min[BW_Y] + (height - used) * frame->valign / BW_BOTTOM;
    for (size_t i = 0; i < prose->lines.count; i++) {
        const bw_text_line *line = &prose->lines.at[i];
        if (line->end > line->start)
            mark_line(picture, line, look->align, &by,
                      box->min[BW_X] + share_of(look->align) * width, top);
        top += BW_LINE_HEIGHT * line->size;
    }
}
