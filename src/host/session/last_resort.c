/* All that bw_give_up needs is made ready beforehand, as it may have interrupted malloc or stdio.
 */
#include "host/session/last_resort.h"

#include "host/session/state.h"
#include "platform/command/restart.h"
#include "platform/command/staged_file.h"
#include "platform/command/streams.h"

#include <stdlib.h>
#include <string.h>

enum {
    TIME_PER_COPYING_TIME = 100
};

static void write_texts(boxwood_writer *write_text, void *user, const char *const *texts) {
    for (; *texts; texts++)
        write_text(user, *texts, strlen(*texts));
}

static void describe(const bw_options *options, const char *mod, boxwood_writer *write_text,
                     void *user) {
    write_texts(
        write_text, user,
        (const char *[]){mod ? mod : bw_scene_name(options), mod ? ": the mod" : ": the script",
                         " was stuck in one call past the time limit (--time-limit)", NULL});
}

void bw_describe_stuck(const bw_options *options, const char *mod, bw_bytes *message) {
    describe(options, mod, bw_bytes_append, message);
}

/* `addition` may be NULL, and goes in with its NUL. */
static bool write_part(const bw_bytes *part, const char *addition) {
    size_t added = addition ? strlen(addition) + 1 : 0, length = part->length + added;
    return bw_hand_over(&length, sizeof length) && bw_hand_over(part->at, part->length) &&
           bw_hand_over(addition, added);
}

static bool read_part(FILE *stream, bw_bytes *part) {
    size_t left;
    if (fread(&left, sizeof left, 1, stream) != 1)
        return false;
    while (left > 0) {
        char bytes[8192];
        size_t count = left < sizeof bytes ? left : sizeof bytes;
        if (fread(bytes, 1, count, stream) != count || !bw_bytes_append(part, bytes, count))
            return false;
        left -= count;
    }
    return true;
}

bool bw_allow_restart(bw_handover *handover) {
    FILE *stream = bw_prepare_restart();
    if (!stream)
        return false;
    bool taken = read_part(stream, &handover->state) && read_part(stream, &handover->piped) &&
                 read_part(stream, &handover->wanted) && read_part(stream, &handover->stuck);
    fclose(stream);
    if (!taken)
        bw_handover_release(handover);
    return taken;
}

void bw_give_up(const bw_options *options, const bw_handover *handover, const char *mod) {
    write_texts(bw_write_to_errors, NULL, (const char *[]){"boxwood: ", NULL});
    describe(options, mod, bw_write_to_errors, NULL);
    bw_write_to_errors(NULL, "\n", 1);
    bw_staged_remove_temporaries();
    if (write_part(&handover->state, NULL) && write_part(&handover->piped, NULL) &&
        write_part(&handover->wanted, NULL) && write_part(&handover->stuck, mod ? mod : ""))
        bw_restart(options->command_line);
    _Exit(BOXWOOD_LIMIT);
}

void bw_handover_note_storage(bw_handover *handover, boxwood_runtime *runtime) {
    if (time(NULL) < handover->next_copy)
        return;
    clock_t started = clock();
    bw_state_copy(&handover->state, runtime);
    handover->next_copy =
        time(NULL) + 1 + (clock() - started) * TIME_PER_COPYING_TIME / CLOCKS_PER_SEC;
}

void bw_handover_release(bw_handover *handover) {
    bw_bytes_release(&handover->state);
    bw_bytes_release(&handover->piped);
    bw_bytes_release(&handover->wanted);
    bw_bytes_release(&handover->stuck);
}
