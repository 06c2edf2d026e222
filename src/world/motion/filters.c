/* Decides whether a body blocks a mover: by kind, layer and filter. */
#include "base/hash.h"
#include "world/motion/mover.h"

/* The entry for the pair, or else the empty one where it belongs. */
static bw_answer *find_entry(const bw_answers *answers, uint64_t asker, bw_id other) {
    for (size_t place = bw_hash_number(bw_hash_number(asker) + other) >> 32;; place++) {
        bw_answer *answer = &answers->at[place & (answers->capacity - 1)];
        if (answer->asker < answers->first_asker || (answer->asker == asker && answer->id == other))
            return answer;
    }
}

static bw_answer *find_answer(const bw_mover *mover, bw_id other) {
    if (!mover->has_answers)
        return NULL;
    bw_answer *answer = find_entry(&mover->motion->world->scratch.answers, mover->serial, other);
    return answer->asker == mover->serial ? answer : NULL;
}

static bool double_answers(bw_answers *answers, const bw_context *context) {
    bw_answers larger = *answers;
    larger.capacity = answers->capacity ? 2 * answers->capacity : 16;
    larger.at = bw_allocate(context, larger.capacity, sizeof *larger.at);
    if (!larger.at)
        return false;
    memset(larger.at, 0, larger.capacity * sizeof *larger.at);
    for (size_t i = 0; i < answers->capacity; i++)
        if (answers->at[i].asker >= answers->first_asker)
            *find_entry(&larger, answers->at[i].asker, answers->at[i].id) = answers->at[i];
    BW_RELEASE(context, answers->at, answers->capacity);
    *answers = larger;
    return true;
}

static bw_answer *keep_answer(bw_mover *mover, bw_id other, bw_response response) {
    bw_world *world = mover->motion->world;
    bw_answers *answers = &world->scratch.answers;
    if (2 * answers->count >= answers->capacity && !double_answers(answers, &world->context)) {
        bw_motion_note(mover->motion, BW_NO_MEMORY);
        return NULL;
    }
    bw_answer *answer = find_entry(answers, mover->serial, other);
    *answer = (bw_answer){mover->serial, other, response, false};
    answers->count++;
    mover->has_answers = true;
    return answer;
}

void bw_let_pass(bw_mover *mover, bw_id other) {
    keep_answer(mover, other, BW_PASS);
}

bool bw_is_cause(const bw_mover *mover, bw_id other) {
    const bw_mover *cause = mover->cause;
    while (cause && cause->id != other)
        cause = cause->cause;
    return cause;
}

bool bw_is_excused(const bw_mover *mover, bw_id other) {
    const bw_world *world = mover->motion->world;
    /* A shape can turn a shoved actor back, into the actor that shoves it. */
    if (bw_is_cause(mover, other))
        return world->shape_count == 0 || bw_body_of(world, other)->kind != BW_ACTOR;
    const bw_answer *answer = find_answer(mover, other);
    return answer && answer->response == BW_PASS;
}

static bw_response call_filter(bw_mover *mover, bw_id other) {
    bw_world *world = mover->motion->world;
    const bw_filter *filter = mover->motion->filter;
    uint64_t changes = world->changes;
    if (mover->disturbed == BW_MOST_DISTURBANCES) /* or it could lay its own road for ever */
        return mover->response;
    bw_response response = BW_PASS;
    if (!filter->ask(filter->user, mover->id, other, filter->given && !mover->cause, &response))
        bw_motion_note(mover->motion, BW_CALLBACK_FAILED);
    mover->disturbed += world->changes != changes;
    mover->superseded = !bw_is_still_at(world, mover->id, &mover->start);
    if (response == BW_SOFT)
        return bw_body_of(world, other)->kind == BW_ACTOR ? BW_PASS : BW_SLIDE;
    return response == BW_USUAL ? mover->response : response;
}

bw_response bw_ask(bw_mover *mover, bw_id other) {
    if (!bw_mover_goes_on(mover))
        return BW_PASS;
    if (!mover->filtered)
        return mover->response;
    const bw_answer *answer = find_answer(mover, other);
    if (!answer && !bw_is_removed(mover->motion->world, other))
        answer = keep_answer(mover, other, call_filter(mover, other));
    if (!answer || answer->response == BW_PASS || !bw_mover_goes_on(mover))
        return BW_PASS;
    return mover->cause ? BW_SLIDE : answer->response;
}

bool bw_first_shove(bw_mover *mover, bw_id other) {
    bw_answer *answer = find_answer(mover, other);
    if (!answer)
        answer = keep_answer(mover, other, mover->response);
    if (!answer || answer->shoved)
        return false;
    return answer->shoved = true;
}

bool bw_has_shoved(const bw_mover *mover, bw_id other) {
    const bw_answer *answer = find_answer(mover, other);
    return answer && answer->shoved;
}
