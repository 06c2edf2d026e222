// Times window frames against a bare SDL2 loop, and drawing with and without entities off screen.
// Each line is a name, a tab, and two times in seconds.
// Usage: window [RENDERER [LARGE_MAP SMALL_MAP]]
extern "C" {
#include "host/painter/painter.h"
#include "render/images/images.h"
}

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace {

const int width = 1280, height = 720, rounds = 40;

const char *const boxes_script = R"(
  local bodies, fitted, hidden = scene.args[1] == "bodies", scene.args[2] == "fitted", scene.args[3]
  if not fitted then scene:setup { width = 1280, height = 720 } end
  local frames = scene.args[1] == "sprites" and Image("sprites.png"):frames(8, 8)
  for i = 0, 9999 do
    local fill = frames and frames[math.random(#frames)] or ("#%06x"):format(math.random(0, 0xffffff))
    scene:add(Box(i % 125 * 10, i // 125 * 9, 8, 8), { fill = fill, body = bodies })
  end
  -- They come after the first drawing, which settles the framing of a fitted scene.
  local drawings = 0
  scene:on("draw", function()
    drawings = drawings + 1
    for i = 1, drawings == 2 and tonumber(hidden) or 0 do
      scene:add(Box(2000 + i % 400 * 10, i // 400 * 9, 8, 8), { fill = "gray", body = bodies })
    end
  end)
)";

const char *const map_script = R"(
  scene:setup { width = 1280, height = 720 }
  scene:load(scene.args[1], { art = true })
  local screens = tonumber(scene.args[2])
  scene.camera = Box(screens * 1280, screens * 720, 1280, 720)
)";

void require(bool met, const char *complaint) {
    if (met)
        return;
    fprintf(stderr, "%s\n", complaint);
    exit(1);
}

class Scene {
  public:
    Scene(const char *script, std::vector<const char *> args) {
        boxwood_options options = BOXWOOD_OPTIONS_INIT;
        options.args = args.data();
        options.arg_count = args.size();
        options.trust = script == map_script; // the maps are in another folder
        options.decode_image = bw_decode_image;
        runtime = boxwood_create(&options);
        check(runtime && !boxwood_load_text(runtime, "scripts/games/platformer/bench.lua", script,
                                            strlen(script)));
        check(!boxwood_start(runtime));
        draw();
        require(script != boxes_script || draw()->mark_count == 10000,
                "the wrong number of boxes is in view");
    }
    Scene(const Scene &) = delete;
    ~Scene() {
        boxwood_destroy(runtime);
    }

    const boxwood_drawing *draw() {
        boxwood_viewport viewport = BOXWOOD_VIEWPORT_INIT;
        viewport.width = width;
        viewport.height = height;
        viewport.keep_framing = true;
        const boxwood_drawing *drawing;
        check(!boxwood_draw_in(runtime, &viewport, &drawing));
        return drawing;
    }

  private:
    void check(bool met) {
        require(met, boxwood_error(runtime));
    }
    boxwood_runtime *runtime;
};

// By the wall clock, because the display and the driver's threads do part of the work.
void race(const std::string &name, const std::function<void()> &first,
          const std::function<void()> &second) {
    double best[] = {1e9, 1e9};
    for (int turn = 0; turn < 2 * rounds; turn++) {
        auto start = std::chrono::steady_clock::now();
        (turn % 2 ? second : first)();
        std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        best[turn % 2] = std::min(best[turn % 2], taken.count());
    }
    printf("%s\t%g %g\n", name.c_str(), best[0], best[1]);
}

SDL_Rect pixels_of(const boxwood_mark *mark) {
    return {int(mark->x1), int(mark->y1), int(mark->x2 - mark->x1), int(mark->y2 - mark->y1)};
}

std::function<void()> bare_sprites(SDL_Renderer *renderer, const boxwood_drawing *drawing) {
    std::vector<std::pair<SDL_Rect, SDL_Rect>> sprites;
    for (size_t i = 0; const boxwood_mark *mark = boxwood_drawing_mark(drawing, i); i++)
        sprites.push_back(
            {{mark->image->x, mark->image->y, mark->image->width, mark->image->height},
             pixels_of(mark)});
    const boxwood_file *file = boxwood_drawing_mark(drawing, 0)->image->file;
    SDL_Texture *sheet = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                           SDL_TEXTUREACCESS_STATIC, file->width, file->height);
    SDL_UpdateTexture(sheet, nullptr, file->pixels, file->width * 4);
    SDL_SetTextureBlendMode(sheet, SDL_BLENDMODE_BLEND);
    return [=] {
        for (const auto &[from, to] : sprites)
            SDL_RenderCopy(renderer, sheet, &from, &to);
    };
}

std::function<void()> bare_boxes(SDL_Renderer *renderer, const boxwood_drawing *drawing) {
    std::vector<std::pair<SDL_Rect, boxwood_color>> boxes;
    for (size_t i = 0; const boxwood_mark *mark = boxwood_drawing_mark(drawing, i); i++)
        boxes.push_back({pixels_of(mark), mark->fill});
    return [=] {
        for (const auto &[rect, color] : boxes) {
            SDL_SetRenderDrawColor(renderer, color >> 24, color >> 16 & 255, color >> 8 & 255, 255);
            SDL_RenderFillRect(renderer, &rect);
        }
    };
}

std::function<void()> whole_frame(SDL_Renderer *renderer, Scene &scene) {
    std::shared_ptr<bw_painter> painter(bw_painter_create(renderer), bw_painter_destroy);
    require(painter != nullptr, "out of memory");
    return [=, &scene] {
        bw_painter_draw(painter.get(), scene.draw());
        bw_painter_end_frame(painter.get());
        SDL_RenderPresent(renderer);
    };
}

std::function<void()> bare_frame(SDL_Renderer *renderer, const std::function<void()> &paint_all) {
    return [=] {
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
        SDL_SetRenderDrawColor(renderer, 255, 255, 255, 255);
        SDL_RenderClear(renderer);
        paint_all();
        SDL_RenderPresent(renderer);
    };
}

void race_boxes(SDL_Renderer *renderer, const std::string &driver) {
    for (std::string kind : {"no bodies", "bodies", "sprites"}) {
        Scene scene(boxes_script, {kind.c_str(), "sized", "0"});
        auto paint_all = (kind == "sprites" ? bare_sprites : bare_boxes)(renderer, scene.draw());
        race(driver + ", " + kind, whole_frame(renderer, scene), bare_frame(renderer, paint_all));
    }
}

// The bare loop is given just the tiles that fill the window.
void race_maps(SDL_Renderer *renderer, const std::string &driver, char **paths) {
    Scene large(map_script, {paths[0], "6"}), small(map_script, {paths[1], "0"});
    const boxwood_drawing *tiles = small.draw();
    require(tiles->mark_count > 3000 && boxwood_drawing_mark(tiles, 0)->image &&
                large.draw()->mark_count >= tiles->mark_count,
            "the tiles are not in view");
    race(driver + ", over a bare SDL2 loop", whole_frame(renderer, large),
         bare_frame(renderer, bare_sprites(renderer, tiles)));
    race(driver + ", over a map that fills the window", whole_frame(renderer, large),
         whole_frame(renderer, small));
}

void race_renderer(const char *driver, char **maps) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver);
    // Naming a driver turns batching off, and the software one would present through OpenGL.
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_Window *window;
    SDL_Renderer *renderer;
    bool opened = !SDL_Init(SDL_INIT_VIDEO) &&
                  !SDL_CreateWindowAndRenderer(width, height, 0, &window, &renderer);
    require(opened, SDL_GetError());
    SDL_RendererInfo info;
    SDL_GetRendererInfo(renderer, &info);
    if (maps)
        race_maps(renderer, info.name, maps);
    else
        race_boxes(renderer, info.name);
    SDL_Quit();
}

void race_culling() {
    for (const char *framing : {"sized", "fitted"})
        for (const char *kind : {"no bodies", "bodies"}) {
            Scene crowded(boxes_script, {kind, framing, "100000"});
            Scene plain(boxes_script, {kind, framing, "0"});
            race(
                std::string(framing) + ", " + kind, [&] { crowded.draw(); }, [&] { plain.draw(); });
        }
}

} // namespace

int main(int count, char **words) {
    if (count > 1)
        race_renderer(words[1], count > 3 ? words + 2 : nullptr);
    else
        race_culling();
}
