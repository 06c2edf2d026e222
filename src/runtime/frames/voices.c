/* A voice is listed for as many frames as its sound lasts, and a second more, so that a host that
 * stops whatever leaves the list never cuts a sound short. */
#include "bindings/hidden_types.h"
#include "looks/looks.h"
#include "runtime/frames/frames.h"

#include <math.h>

#define VOICE_TYPE "Voice"

static const bw_kept sounds = {"a listed voice's id to its Sound"};

static void drop(lua_State *L, bw_voices *voices, bw_voice *voice) {
    int kept = bw_push_kept_table(L, &sounds);
    lua_pushnil(L);
    lua_rawseti(L, kept, (lua_Integer)voice->shown.id);
    lua_pop(L, 1);
    voices->count--;
    memmove(voice, voice + 1, (size_t)(voices->at + voices->count - voice) * sizeof *voice);
}

static bw_voice *nearest_its_end(bw_voices *voices) {
    bw_voice *nearest = voices->at;
    for (bw_voice *voice = voices->at; voice < voices->at + voices->count; voice++)
        if (voice->last_frame < nearest->last_frame)
            nearest = voice;
    return nearest;
}

int bw_play_sound(lua_State *L) {
    const bw_sound *sound = bw_check_look(L, 1, &bw_sound_type);
    lua_settop(L, 2);
    bw_check_options(L, 2, (const char *const[]){"volume", "pan", "loop", NULL});
    boxwood_voice voice = {.file = sound->file, .frame = bw_frames_of(L)->activity.frame};
    /* Clamped, because both are often worked out from a distance. */
    voice.volume = bw_clamp(bw_option_number(L, 2, "volume", 1), 0, 1);
    voice.pan = bw_clamp(bw_option_number(L, 2, "pan", 0), -1, 1);
    voice.loop = bw_option_boolean(L, 2, "loop", false);

    bw_voices *voices = &bw_frames_of(L)->voices;
    uint64_t *handle = bw_push_hidden_value(L, sizeof *handle, 0, VOICE_TYPE, NULL);
    voice.id = *handle = ++voices->last_id;
    int kept = bw_push_kept_table(L, &sounds);
    lua_pushvalue(L, 1);
    lua_rawseti(L, kept, (lua_Integer)voice.id);
    lua_pop(L, 1);
    if (voices->count == BOXWOOD_MOST_VOICES)
        drop(L, voices, nearest_its_end(voices));
    double frames = voice.loop ? INFINITY : (sound->file->seconds + 1) * BOXWOOD_FRAMES_PER_SECOND;
    voices->at[voices->count++] =
        (bw_voice){voice, (double)voice.frame + frames, bw_running_owner(L)};
    return 1;
}

bool bw_stop_voice(lua_State *L, int index) {
    bw_voices *voices = &bw_frames_of(L)->voices;
    const uint64_t *id = luaL_testudata(L, index, VOICE_TYPE);
    for (size_t i = 0; id && i < voices->count; i++)
        if (voices->at[i].shown.id == *id)
            drop(L, voices, &voices->at[i]);
    return id != NULL;
}

void bw_drop_spent_voices(lua_State *L) {
    bw_frames *frames = bw_frames_of(L);
    for (size_t i = frames->voices.count; i-- > 0;) {
        bw_voice *voice = &frames->voices.at[i];
        if (voice->last_frame < (double)frames->activity.frame || bw_owner_is_off(L, voice->owner))
            drop(L, &frames->voices, voice);
    }
}
