/* Picks each output's format, and saves them and the state all or none. */
#include "host/session/outputs.h"

#include "base/text.h"
#include "host/report.h"
#include "platform/command/signals.h"
#include "platform/command/staged_file.h"
#include "platform/command/streams.h"
#include "platform/paths.h"
#include "render/render.h"
#include "render/text/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef enum format {
    JSON,
    SVG,
    PNG,
    PDF,
    FORMAT_COUNT
} format;

static const char *const ENDINGS[FORMAT_COUNT] = {".json", ".svg", ".png", ".pdf"};

typedef struct bw_output {
    const char *path;
    char *own_path; /* which a numbered page has */
    format format;
    size_t page;     /* of an SVG or PNG, from 0 */
    bw_pdf *pdf;     /* while it gathers pages */
    int descriptor;  /* of the real standard output, for `-o -` */
    bool is_settled; /* it is saved, or its failure has been reported */
    bw_staged_file file;
} bw_output;

static boxwood_status cannot_write(bw_output *output, const char *reason) {
    output->is_settled = true;
    if (bw_is_standard_stream(output->path))
        return bw_report(BOXWOOD_FAILED, "cannot write to standard output: %s", reason);
    return bw_report(BOXWOOD_FAILED, "cannot write '%s': %s", output->path, reason);
}

static boxwood_status check_error(bw_output *output, int error) {
    return error ? cannot_write(output, strerror(error)) : BOXWOOD_OK;
}

static boxwood_status pick_format(bw_output *output, const char *scene) {
    if (bw_is_standard_stream(output->path))
        return BOXWOOD_OK;
    if (bw_is_regular_file(output->path) && bw_is_the_scene(output->path, scene))
        return bw_report(BOXWOOD_MISUSE, "'%s' is the scene itself: save under another name",
                         output->path);
    for (output->format = JSON; output->format < FORMAT_COUNT; output->format++)
        if (bw_path_ends_with(output->path, ENDINGS[output->format]))
            return BOXWOOD_OK;
    return bw_report(BOXWOOD_MISUSE,
                     "cannot tell the format of '%s': end it in .svg, .png, .pdf or .json",
                     output->path);
}

static int claim_standard_output(bw_output *output) {
    output->descriptor = bw_claim_standard_output();
    return output->descriptor < 0 ? errno : 0;
}

/* It is only a note, as the script may have such an option of its own. */
static void note_late_output(const bw_options *options) {
    for (size_t i = 0; i < options->script_arg_count; i++) {
        const char *word = options->script_args[i];
        if (strcmp(word, "-o") == 0 || strcmp(word, "--output") == 0 ||
            strncmp(word, "--output=", strlen("--output=")) == 0) {
            bw_report(BOXWOOD_OK, "'%s' goes to the script and saves nothing: options go before --",
                      word);
            return;
        }
    }
}

boxwood_status bw_outputs_prepare(bw_outputs *outputs, const bw_options *options) {
    if (options->output_count == 0)
        note_late_output(options);
    *outputs = (bw_outputs){.list = calloc(options->output_count + 1, sizeof *outputs->list),
                            .scale = options->scale};
    if (!outputs->list)
        return bw_report(BOXWOOD_LIMIT, "out of memory");
    outputs->count = options->output_count;
    outputs->list[outputs->count].path = options->state;
    boxwood_status status = BOXWOOD_OK;
    for (size_t i = 0; i < outputs->count && status == BOXWOOD_OK; i++) {
        outputs->list[i].path = options->outputs[i];
        status = pick_format(&outputs->list[i], options->scene);
    }
    for (size_t i = 0; i < outputs->count && status == BOXWOOD_OK; i++) {
        const char *path = outputs->list[i].path;
        int error = bw_is_standard_stream(path) ? claim_standard_output(&outputs->list[i])
                                                : bw_staged_check(path);
        status = check_error(&outputs->list[i], error);
    }
    return status;
}

static boxwood_status open_output(bw_output *output) {
    return check_error(output, bw_is_standard_stream(output->path)
                                   ? bw_staged_open_descriptor(&output->file, output->descriptor)
                                   : bw_staged_open(&output->file, output->path));
}

static boxwood_status stage_json(bw_output *output, boxwood_runtime *runtime) {
    boxwood_status status = open_output(output);
    if (status != BOXWOOD_OK)
        return status;
    status = boxwood_write_json(runtime, bw_staged_write, &output->file);
    if (status != BOXWOOD_OK && !output->file.error)
        return bw_report(status, "%s", boxwood_error(runtime));
    return check_error(output, bw_staged_close(&output->file));
}

static bool holds_one_page(const bw_output *output) {
    return output->format == SVG || output->format == PNG;
}

static bool name_page(bw_output *output, size_t page) {
    size_t stem = strlen(output->path) - strlen(ENDINGS[output->format]);
    size_t size = strlen(output->path) + sizeof "-18446744073709551615";
    if (!(output->own_path = malloc(size)))
        return false;
    snprintf(output->own_path, size, "%.*s-%zu%s", (int)stem, output->path, page + 1,
             output->path + stem);
    output->path = output->own_path;
    output->page = page;
    return true;
}

/* Puts an output for each page in the place of each SVG and PNG. */
static boxwood_status number_pages(bw_outputs *outputs, size_t pages) {
    bw_output *given = outputs->list, *list = calloc(outputs->count * pages + 1, sizeof *list);
    if (!list)
        return bw_report(BOXWOOD_LIMIT, "out of memory");
    size_t count = 0;
    bool is_named = true;
    for (size_t i = 0; i <= outputs->count; i++)
        for (size_t page = 0; page < (holds_one_page(&given[i]) ? pages : 1); page++) {
            list[count] = given[i];
            is_named &= !holds_one_page(&given[i]) || name_page(&list[count], page);
            count++;
        }
    free(given);
    outputs->list = list;
    outputs->count = count - 1;
    return is_named ? BOXWOOD_OK : bw_report(BOXWOOD_LIMIT, "out of memory");
}

static boxwood_status draw(boxwood_runtime *runtime, size_t page, double scale,
                           const boxwood_drawing **drawing) {
    boxwood_status status = boxwood_draw_page(runtime, page, scale, drawing);
    if (status != BOXWOOD_OK)
        return bw_report(status, "%s", boxwood_error(runtime));
    double width = (*drawing)->width, height = (*drawing)->height;
    if (width <= BW_MAX_PICTURE_SIDE && height <= BW_MAX_PICTURE_SIDE)
        return BOXWOOD_OK;
    return bw_report(
        BOXWOOD_LIMIT, "the picture would be %.15g by %.15g pixels, and the limit is %d a side\n%s",
        width, height, BW_MAX_PICTURE_SIDE,
        scale > 1
            ? "Give a smaller --scale, or save as .svg or .pdf."
            : "Set a smaller size with scene:setup{ width = 1000, height = 800 }, and what it "
              "shows with scene.camera = Box(...); or save as .json.");
}

static boxwood_status stage_page(bw_output *output, const boxwood_drawing *drawing, bool is_last) {
    const char *failure = output->format == PDF ? bw_pdf_add_page(&output->pdf, drawing) : NULL;
    if (failure || (output->format == PDF && !is_last))
        return failure ? cannot_write(output, failure) : BOXWOOD_OK;
    boxwood_status status = open_output(output);
    if (status != BOXWOOD_OK)
        return status;
    failure = output->format == PDF   ? bw_pdf_write(output->pdf, bw_staged_write, &output->file)
              : output->format == SVG ? bw_render_svg(drawing, bw_staged_write, &output->file)
                                      : bw_render_png(drawing, bw_staged_write, &output->file);
    if (failure && !output->file.error)
        return cannot_write(output, failure);
    return check_error(output, bw_staged_close(&output->file));
}

/* For the outputs that want that page at that scale. */
static boxwood_status stage_drawing(bw_outputs *outputs, boxwood_runtime *runtime, size_t page,
                                    double scale, bool is_last) {
    const boxwood_drawing *drawing = NULL;
    boxwood_status status = BOXWOOD_OK;
    for (size_t i = 0; i < outputs->count && status == BOXWOOD_OK; i++) {
        bw_output *output = &outputs->list[i];
        if (output->format == JSON || (holds_one_page(output) && output->page != page) ||
            scale != (output->format == PNG ? outputs->scale : 1))
            continue;
        status = drawing ? BOXWOOD_OK : draw(runtime, page, scale, &drawing);
        if (status == BOXWOOD_OK)
            status = stage_page(output, drawing, is_last);
    }
    return status;
}

void bw_report_lacking_character(void) {
    uint32_t code = bw_take_lacking_character();
    char character[5] = "";
    if (code >= 0xA0) /* a terminal might obey a control character */
        bw_write_utf8(code, character);
    if (code > 0)
        bw_report(BOXWOOD_OK,
                  "no installed font has '%s' (U+%04X), so PNG and PDF show a placeholder; SVG "
                  "leaves it to the viewer",
                  character, (unsigned)code);
}

static boxwood_status stage(bw_outputs *outputs, boxwood_runtime *runtime) {
    size_t pages = boxwood_page_count(runtime);
    boxwood_status status = pages > 0 ? number_pages(outputs, pages) : BOXWOOD_OK;
    /* JSON comes before the draw event, so that asking for a picture never changes it. */
    for (size_t i = 0; i < outputs->count && status == BOXWOOD_OK; i++)
        if (outputs->list[i].format == JSON)
            status = stage_json(&outputs->list[i], runtime);
    bw_take_lacking_character(); /* of the window */
    for (size_t page = 0; (page == 0 || page < pages) && status == BOXWOOD_OK; page++) {
        status = stage_drawing(outputs, runtime, page, 1, page + 1 >= pages);
        if (status == BOXWOOD_OK && outputs->scale != 1)
            status = stage_drawing(outputs, runtime, page, outputs->scale, page + 1 >= pages);
    }
    if (status == BOXWOOD_OK)
        bw_report_lacking_character();
    return status;
}

static boxwood_status stage_state(bw_output *state, boxwood_runtime *runtime) {
    boxwood_status status = open_output(state);
    if (status != BOXWOOD_OK)
        return status;
    status = boxwood_write_state(runtime, bw_staged_write, &state->file);
    if (status == BOXWOOD_OK || state->file.error)
        return check_error(state, bw_staged_close(&state->file));
    cannot_write(state, boxwood_error(runtime));
    return status;
}

/* A file that was not staged is passed over. */
static boxwood_status commit(bw_output *list, size_t count) {
    boxwood_status status = BOXWOOD_OK;
    /* Pipes and devices go first, since they can still fail and renaming hardly can. */
    for (size_t i = 0; i < count && status == BOXWOOD_OK; i++)
        if (list[i].file.bytes)
            status = check_error(&list[i], bw_staged_commit(&list[i].file));
    /* Then the state, which is last in the list, so that its failure changes no other file. */
    bw_hold_stop_signals();
    for (size_t i = count; i-- > 0 && status == BOXWOOD_OK;)
        if (list[i].file.temporary)
            status = check_error(&list[i], bw_staged_commit(&list[i].file));
    for (size_t i = 0; i < count && status == BOXWOOD_OK; i++)
        status = check_error(&list[i], bw_staged_sync(&list[i].file));
    bw_let_go_stop_signals();
    return status;
}

/* Commits the state with whatever is staged, unless `status` is a failure. */
static boxwood_status finish(bw_outputs *outputs, boxwood_runtime *runtime, boxwood_status status) {
    bw_output *state = &outputs->list[outputs->count];
    if (status == BOXWOOD_OK && state->path)
        status = stage_state(state, runtime);
    if (status == BOXWOOD_OK)
        status = commit(outputs->list, outputs->count + 1);
    if (status == BOXWOOD_OK || state->file.is_renamed)
        state->is_settled = true;
    for (size_t i = 0; i <= outputs->count; i++)
        bw_staged_discard(&outputs->list[i].file);
    return status;
}

boxwood_status bw_outputs_save(bw_outputs *outputs, boxwood_runtime *runtime) {
    boxwood_status status = stage(outputs, runtime);
    if (status == BOXWOOD_OK)
        status = bw_flush_printed();
    status = finish(outputs, runtime, status);
    if (status != BOXWOOD_OK) /* a failing output never costs the state */
        bw_outputs_save_state(outputs, runtime);
    return status;
}

boxwood_status bw_outputs_save_state(bw_outputs *outputs, boxwood_runtime *runtime) {
    return outputs->list[outputs->count].is_settled ? BOXWOOD_OK
                                                    : finish(outputs, runtime, BOXWOOD_OK);
}

void bw_outputs_release(bw_outputs *outputs) {
    for (size_t i = 0; i < outputs->count; i++) {
        free(outputs->list[i].own_path);
        bw_pdf_destroy(outputs->list[i].pdf);
    }
    free(outputs->list);
}
