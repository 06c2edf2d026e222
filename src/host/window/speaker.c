/* SDL2_mixer and its decoders are slow to load, so they and the device wait for the first sound. */
#include "host/window/speaker.h"

#include "host/report.h"
#include "platform/command/libraries.h"

#include <SDL.h>
#include <math.h>

#if __has_include(<SDL_mixer.h>)
#include <SDL_mixer.h>

// clang-format off
#define MIXER_FUNCTIONS(X) \
    X(Mix_AllocateChannels) X(Mix_CloseAudio) X(Mix_FreeChunk) X(Mix_HaltChannel) \
    X(Mix_LoadWAV_RW) X(Mix_OpenAudioDevice) X(Mix_Pause) X(Mix_PlayChannelTimed) X(Mix_Quit) \
    X(Mix_Resume) X(Mix_SetPanning)
// clang-format on

enum {
    RATE = 44100,
    BUFFER_SAMPLES = 512,
    KEPT_BYTES = 512 << 20,
    EVERY_CHANNEL = -1
};

static struct { MIXER_FUNCTIONS(BW_FUNCTION_MEMBER) } mixer;

/* Stands in the cache for a file that the mixer has refused, so that it is reported once. */
static Mix_Chunk refused;

static void release_chunk(void *chunk) {
    if (chunk != &refused)
        mixer.Mix_FreeChunk(chunk);
}

static bool open_device(bw_speaker *speaker) {
    static bw_library library = {"SDL2_mixer-2.0", .functions = MIXER_FUNCTIONS(BW_FUNCTION_NAME)};
    if (speaker->is_tried)
        return speaker->is_open;
    speaker->is_tried = true;
    const char *problem = bw_load_library(&library, &mixer);
    if (problem)
        bw_report(BOXWOOD_OK, "there will be no sound: %s", problem);
    speaker->is_open =
        !problem && mixer.Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, 2, BUFFER_SAMPLES, NULL,
                                              SDL_AUDIO_ALLOW_FREQUENCY_CHANGE) == 0;
    if (speaker->is_open)
        mixer.Mix_AllocateChannels(BOXWOOD_MOST_VOICES);
    speaker->chunks = (bw_cache){KEPT_BYTES, .release = release_chunk};
    return speaker->is_open;
}

static Mix_Chunk *find_chunk(bw_speaker *speaker, const boxwood_file *file) {
    Mix_Chunk *chunk = bw_cache_find(&speaker->chunks, &file->id, sizeof file->id);
    if (chunk)
        return chunk;
    chunk = mixer.Mix_LoadWAV_RW(SDL_RWFromConstMem(file->bytes, (int)file->length), true);
    if (!chunk) {
        if (file->seconds > 0)
            bw_report(BOXWOOD_OK, "cannot play %s: %s", file->name, SDL_GetError());
        chunk = &refused;
    }
    return bw_cache_add(&speaker->chunks, &file->id, sizeof file->id, chunk, chunk->alen);
}

/* Panning is a gain for each side, and so serves for the volume too. */
static Uint8 gain(double volume, double away) {
    return (Uint8)lround(UINT8_MAX * volume * (1 - fmax(away, 0)));
}

static void start(bw_speaker *speaker, int channel, const boxwood_voice *voice) {
    Mix_Chunk *chunk = open_device(speaker) ? find_chunk(speaker, voice->file) : NULL;
    if (!chunk || chunk->alen == 0)
        return;
    mixer.Mix_SetPanning(channel, gain(voice->volume, voice->pan),
                         gain(voice->volume, -voice->pan));
    mixer.Mix_PlayChannelTimed(channel, chunk, voice->loop ? -1 : 0, -1);
    speaker->voices[channel] = voice->id;
}

static void halt(int channel) {
    mixer.Mix_HaltChannel(channel);
}

void bw_speaker_hold(bw_speaker *speaker, bool is_held) {
    if (speaker->is_open && is_held != speaker->is_held)
        (is_held ? mixer.Mix_Pause : mixer.Mix_Resume)(EVERY_CHANNEL);
    speaker->is_held = is_held;
}

void bw_speaker_close(bw_speaker *speaker) {
    if (!speaker->is_open)
        return;
    bw_cache_clear(&speaker->chunks);
    mixer.Mix_CloseAudio();
    mixer.Mix_Quit();
    speaker->is_open = false;
}

#else

static void start(bw_speaker *speaker, int channel, const boxwood_voice *voice) {
    (void)channel;
    (void)voice;
    if (!speaker->is_tried)
        bw_report(BOXWOOD_OK, "there will be no sound: this boxwood was built without SDL2_mixer");
    speaker->is_tried = true;
}

static void halt(int channel) {
    (void)channel;
}

void bw_speaker_hold(bw_speaker *speaker, bool is_held) {
    speaker->is_held = is_held;
}

void bw_speaker_close(bw_speaker *speaker) {
    (void)speaker;
}

#endif

static bool is_listed(const boxwood_runtime *runtime, uint64_t id) {
    const boxwood_voice *voice;
    for (size_t i = 0; runtime && (voice = boxwood_get_voice(runtime, i)); i++)
        if (voice->id == id)
            return true;
    return false;
}

static void stop_unlisted(bw_speaker *speaker, const boxwood_runtime *runtime) {
    for (int channel = 0; channel < BOXWOOD_MOST_VOICES; channel++) {
        if (speaker->voices[channel] && !is_listed(runtime, speaker->voices[channel])) {
            halt(channel);
            speaker->voices[channel] = 0;
        }
    }
}

void bw_speaker_follow(bw_speaker *speaker, boxwood_runtime *runtime) {
    stop_unlisted(speaker, runtime);
    const boxwood_voice *voice;
    int channel = 0;
    for (size_t i = 0; !speaker->is_held && (voice = boxwood_get_voice(runtime, i)); i++) {
        if (voice->id <= speaker->newest)
            continue;
        speaker->newest = voice->id;
        while (speaker->voices[channel]) /* there is one for each voice */
            channel++;
        /* The frame before counts too: its draw event, or the loading, came after the last call. */
        if (voice->loop || voice->frame >= boxwood_get_activity(runtime)->frame - 1)
            start(speaker, channel, voice);
    }
}

void bw_speaker_stop(bw_speaker *speaker) {
    stop_unlisted(speaker, NULL);
    speaker->newest = 0;
}
