// Times a large map from its file to a playable scene, against expat alone reading that file.
// Prints the entities, both times and the bytes that the scene keeps, for levels.lua to read. The
// image is never decoded. Usage: levels MAP true|false, for whether to load its art
#include "boxwood.h"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <expat.h>
#include <malloc.h>
#include <string>

namespace {

double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

size_t bytes_in_use() {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

bool read_with_expat(const char *path) {
    const int piece = 1 << 16;
    FILE *file = fopen(path, "rb");
    XML_Parser parser = XML_ParserCreate(nullptr);
    XML_SetCharacterDataHandler(parser, [](void *, const char *, int) {});
    bool read = file;
    for (int length = piece; read && length == piece;) {
        length = int(fread(XML_GetBuffer(parser, piece), 1, piece, file));
        read = XML_ParseBuffer(parser, length, length < piece) == XML_STATUS_OK;
    }
    XML_ParserFree(parser);
    return read && fclose(file) == 0;
}

bool keep_text(void *text, const char *bytes, size_t length) {
    static_cast<std::string *>(text)->append(bytes, length);
    return true;
}

} // namespace

int main(int, char **arguments) {
    std::string script = "io.write(#scene:load('" + std::string(arguments[1]) +
                         "', { art = " + arguments[2] +
                         " })) "
                         "scene.world:query(0, 0, 1, 1) "
                         "scene:on('start', function() collectgarbage() collectgarbage() end)";
    std::string entities;
    boxwood_options options = {};
    options.size = sizeof options;
    options.user = &entities;
    options.print = keep_text;
    options.trust = true;
    options.timer_signal = SIGRTMIN;
    double ours = 1e9, expat = 1e9;
    size_t kept = 0;
    for (int round = 0; round < 9; round++) {
        double start = now();
        if (!read_with_expat(arguments[1]))
            return 1;
        expat = std::min(expat, now() - start);
        entities.clear();
        boxwood_runtime *runtime = boxwood_create(&options);
        size_t before = bytes_in_use();
        start = now();
        if (boxwood_load_text(runtime, "level.lua", script.data(), script.size()) != BOXWOOD_OK) {
            fprintf(stderr, "%s\n", boxwood_error(runtime));
            return 1;
        }
        ours = std::min(ours, now() - start);
        boxwood_start(runtime);
        kept = bytes_in_use() - before;
        boxwood_destroy(runtime);
    }
    printf("%s %g %g %zu\n", entities.c_str(), ours, expat, kept);
}
