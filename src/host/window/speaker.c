/* SDL2_mixer and its decoders are slow to load, so they and the device wait for the first sound. */
#include "host/window/speaker.h"

#include "host/report.h"
#include "platform/command/libraries.h"

#include <SDL.h>
#include <math.h>

/* Declared here, so that no build needs the mixer, and installing it later is enough for sound. A
 * chunk is a decoded sound. */
// clang-format off
#define MIXER_FUNCTIONS(X) \
    X(Mix_OpenAudioDevice, int, (int rate, Uint16 format, int sides, int buffer_samples, \
                                 const char *device, int may_change)) \
    X(Mix_AllocateChannels, int, (int count)) \
    X(Mix_LoadWAV_RW, void *, (SDL_RWops *file, int closes_file)) \
    X(Mix_FreeChunk, void, (void *chunk)) \
    X(Mix_SetPanning, int, (int channel, Uint8 left, Uint8 right)) \
    X(Mix_PlayChannelTimed, int, (int channel, void *chunk, int repeats, int milliseconds)) \
    X(Mix_HaltChannel, int, (int channel)) \
    X(Mix_Pause, void, (int channel)) \
    X(Mix_Resume, void, (int channel)) \
    X(Mix_CloseAudio, void, (void)) \
    X(Mix_Quit, void, (void))
#define MEMBER(name, result, parameters) result (*name) parameters; // NOLINT(bugprone-macro-parentheses)
#define NAME(name, result, parameters) BW_FUNCTION_NAME(name)
// clang-format on

enum {
    RATE = 44100,
    BUFFER_SAMPLES = 512,
    KEPT_BYTES = 512 << 20,
    BYTES_A_SECOND = RATE * 4,
    EVERY_CHANNEL = -1,
    ENDLESS = -1
};

static struct { MIXER_FUNCTIONS(MEMBER) } mixer;

/* Stands in the cache for a file that the mixer has refused, so that it is reported once. */
static char refused;

static void release_chunk(void *chunk) {
    if (chunk != &refused)
        mixer.Mix_FreeChunk(chunk);
}

static bool open_device(bw_speaker *speaker) {
    static bw_library library = {"SDL2_mixer-2.0", .functions = MIXER_FUNCTIONS(NAME)};
    if (speaker->is_tried)
        return speaker->is_open;
    speaker->is_tried = true;
    const char *problem = bw_load_library(&library, &mixer);
    if (problem)
        bw_report(BOXWOOD_OK, "there will be no sound without SDL2_mixer: %s", problem);
    speaker->is_open =
        !problem && mixer.Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, 2, BUFFER_SAMPLES, NULL,
                                              SDL_AUDIO_ALLOW_FREQUENCY_CHANGE) == 0;
    if (speaker->is_open)
        mixer.Mix_AllocateChannels(BOXWOOD_MOST_VOICES);
    speaker->chunks = (bw_cache){KEPT_BYTES, .release = release_chunk};
    return speaker->is_open;
}

static void *find_chunk(bw_speaker *speaker, const boxwood_file *file) {
    void *chunk = bw_cache_find(&speaker->chunks, &file->id, sizeof file->id);
    if (chunk)
        return chunk;
    chunk = mixer.Mix_LoadWAV_RW(SDL_RWFromConstMem(file->bytes, (int)file->length), true);
    if (!chunk) {
        if (file->seconds > 0)
            bw_report(BOXWOOD_OK, "cannot play %s: %s", file->name, SDL_GetError());
        chunk = &refused;
    }
    return bw_cache_add(&speaker->chunks, &file->id, sizeof file->id, chunk,
                        (size_t)(file->seconds * BYTES_A_SECOND));
}

/* Panning is a gain for each side, and so serves for the volume too. */
static Uint8 gain(double volume, double away) {
    return (Uint8)lround(UINT8_MAX * volume * (1 - fmax(away, 0)));
}

static void start(bw_speaker *speaker, int channel, const boxwood_voice *voice) {
    void *chunk = open_device(speaker) ? find_chunk(speaker, voice->file) : NULL;
    if (!chunk || chunk == &refused)
        return;
    mixer.Mix_SetPanning(channel, gain(voice->volume, voice->pan),
                         gain(voice->volume, -voice->pan));
    mixer.Mix_PlayChannelTimed(channel, chunk, voice->loop ? ENDLESS : 0, ENDLESS);
    speaker->voices[channel] = voice->id;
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
            mixer.Mix_HaltChannel(channel);
            speaker->voices[channel] = 0;
        }
    }
}

/* A runtime that is first met after its first frame has been replayed, and that stays unheard. So
 * does all but the last of the frames that are stepped through while the speaker is held. */
static void skip_unheard_frames(bw_speaker *speaker, int64_t frame) {
    if (!speaker->is_following)
        speaker->first_heard_frame = frame > 1 ? frame + 1 : 0;
    else if (speaker->is_held && frame > speaker->first_heard_frame)
        speaker->first_heard_frame = frame;
    speaker->is_following = true;
}

void bw_speaker_follow(bw_speaker *speaker, boxwood_runtime *runtime) {
    stop_unlisted(speaker, runtime);
    skip_unheard_frames(speaker, boxwood_get_activity(runtime)->frame);
    const boxwood_voice *voice;
    int channel = 0;
    for (size_t i = 0; !speaker->is_held && (voice = boxwood_get_voice(runtime, i)); i++) {
        if (voice->id <= speaker->newest)
            continue;
        speaker->newest = voice->id;
        while (speaker->voices[channel]) /* there is one for each voice */
            channel++;
        if (voice->loop || voice->frame >= speaker->first_heard_frame)
            start(speaker, channel, voice);
    }
}

void bw_speaker_stop(bw_speaker *speaker) {
    stop_unlisted(speaker, NULL);
    speaker->newest = 0;
    speaker->is_following = false;
}
