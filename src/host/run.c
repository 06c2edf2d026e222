/* boxwood run: runs a scene without a window and saves what was asked for. */
#include "host/commands.h"
#include "host/loaded_scene.h"
#include "host/outputs.h"
#include "host/report.h"

static boxwood_status run_scene(const bw_options *options, bw_outputs *outputs) {
    bw_loaded_scene scene;
    boxwood_status status = bw_loaded_scene_open(&scene, options);
    if (status == BOXWOOD_OK)
        status = bw_outputs_save(outputs, scene.runtime);
    else
        bw_report(status, "%s", bw_loaded_scene_error(&scene));
    bw_loaded_scene_close(&scene);
    return status;
}

static boxwood_status run(const bw_options *options) {
    bw_outputs outputs;
    boxwood_status status = bw_outputs_prepare(&outputs, options);
    if (status == BOXWOOD_OK)
        status = run_scene(options, &outputs);
    bw_outputs_release(&outputs);
    return status;
}

boxwood_status bw_run_command(int count, char **arguments) {
    bw_options options;
    boxwood_status status = bw_options_parse(&options, count, arguments);
    if (status == BOXWOOD_OK)
        status = options.help ? bw_help_command(0, NULL) : run(&options);
    bw_options_release(&options);
    return status;
}
