/* Makes runtimes whose callbacks are the page's, and reads their structs for it. */
#include "host/web/page.h"

FROM_PAGE(print) void page_print(const char *bytes, size_t length);
FROM_PAGE(warn) void page_warn(const char *message);
FROM_PAGE(modFailed) void page_mod_failed(const char *report);
FROM_PAGE(takeState) void page_take_state(const char *bytes, size_t length);
FROM_PAGE(takeActivity)
void page_take_activity(boxwood_wish wish, const char *wishing_mod, bool at_rest, bool wants_saving,
                        bool wants_wheel, bool wants_typing, bool is_resizable);
FROM_PAGE(takeVoice)
void page_take_voice(double id, double key, const char *name, const void *bytes, size_t length,
                     double volume, double pan, bool loop);
FROM_PAGE(openImage)
void page_open_image(double key, const char *name, const void *bytes, size_t length,
                     boxwood_color transparent);
FROM_PAGE(takeSpan)
void page_take_span(const char *text, size_t length, const char *family, double font_key,
                    const void *font, size_t font_length, double size, boxwood_color color,
                    bool bold, bool italic);
FROM_PAGE(breakLines)
void page_break_lines(const boxwood_paragraph *paragraph, double width, bool within_words,
                      boxwood_direction direction);

FOR_PAGE boxwood_runtime *bw_web_create(const char *const *args, const char *const *mod_settings,
                                        bool has_mods, uint32_t seed_high, uint32_t seed_low,
                                        double time_limit, double memory_limit);
FOR_PAGE boxwood_status bw_web_pass_state(boxwood_runtime *runtime);
FOR_PAGE void bw_web_pass_activity(boxwood_runtime *runtime);
FOR_PAGE void bw_web_pass_voices(const boxwood_runtime *runtime);
FOR_PAGE bool bw_web_take_line(const boxwood_paragraph *paragraph, size_t length, double width,
                               boxwood_direction direction);

static bool print(void *unused, const char *bytes, size_t length) {
    (void)unused;
    page_print(bytes, length);
    return true;
}

static void warn(void *unused, const char *message) {
    (void)unused;
    page_warn(message);
}

static void mod_failed(void *unused, const char *mod, boxwood_status status, const char *report) {
    (void)unused, (void)mod, (void)status;
    page_mod_failed(report);
}

/* The browser keeps the pixels. */
// NOLINTNEXTLINE(readability-non-const-parameter)
static const char *decode_image(void *unused, const boxwood_file *file, uint32_t *pixels) {
    (void)unused, (void)pixels;
    page_open_image(bw_file_key(file), file->name, file->bytes, file->length, file->transparent);
    return NULL;
}

void bw_pass_spans(const char *text, const boxwood_span *spans) {
    for (const boxwood_span *span = spans; span; text += span->length, span = span->next) {
        const boxwood_file *font = span->font;
        page_take_span(text, span->length, span->family, bw_file_key(font),
                       font ? font->bytes : NULL, font ? font->length : 0, span->font_size,
                       span->color, span->bold, span->italic);
    }
}

static void lay_out_text(void *unused, const boxwood_paragraph *paragraph) {
    (void)unused;
    bw_pass_spans(paragraph->text, paragraph->spans);
    page_break_lines(paragraph, paragraph->width, paragraph->within_words, paragraph->direction);
}

bool bw_web_take_line(const boxwood_paragraph *paragraph, size_t length, double width,
                      boxwood_direction direction) {
    return paragraph->take_line(paragraph, &(boxwood_line){length, width, direction});
}

/* Both lists end with NULL. */
boxwood_runtime *bw_web_create(const char *const *args, const char *const *mod_settings,
                               bool has_mods, uint32_t seed_high, uint32_t seed_low,
                               double time_limit, double memory_limit) {
    boxwood_options options = BOXWOOD_OPTIONS_INIT;
    options.print = print;
    options.warn = warn;
    options.mod_failed = mod_failed;
    options.decode_image = decode_image;
    options.lay_out_text = lay_out_text;
    options.args = args;
    while (args[options.arg_count])
        options.arg_count++;
    options.mod_settings = mod_settings;
    options.reload_without_failed_mods = has_mods;
    options.seed = (int64_t)((uint64_t)seed_high << 32 | seed_low);
    options.time_limit = time_limit;
    options.memory_limit = memory_limit < (double)SIZE_MAX ? (size_t)memory_limit : SIZE_MAX;
    options.level_art = options.level_exact = true;
    return boxwood_create(&options);
}

static bool pass_state(void *unused, const char *bytes, size_t length) {
    (void)unused;
    page_take_state(bytes, length);
    return true;
}

boxwood_status bw_web_pass_state(boxwood_runtime *runtime) {
    return boxwood_write_state(runtime, pass_state, NULL);
}

void bw_web_pass_activity(boxwood_runtime *runtime) {
    const boxwood_activity *now = boxwood_get_activity(runtime);
    page_take_activity(now->wish, now->wishing_mod, now->at_rest, now->wants_saving,
                       now->wants_wheel, now->wants_typing, now->is_resizable);
}

void bw_web_pass_voices(const boxwood_runtime *runtime) {
    const boxwood_voice *voice;
    for (size_t i = 0; (voice = boxwood_get_voice(runtime, i)); i++)
        page_take_voice((double)voice->id, bw_file_key(voice->file), voice->file->name,
                        voice->file->bytes, voice->file->length, voice->volume, voice->pan,
                        voice->loop);
}
