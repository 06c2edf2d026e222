/* Decides whether a body blocks a mover: by kind, layer and filter. */
#include "world/motion/mover.h"

static bw_answer *find_answer(const bw_mover *mover, bw_id other) {
    const bw_world *world = mover->motion->world;
    size_t guess = bw_body_of(world, other)->answer;
    if (guess >= mover->answer_base && guess < world->scratch.answers.count &&
        world->scratch.answers.at[guess].id == other)
        return &world->scratch.answers.at[guess];
    return NULL;
}

static bw_answer *keep_answer(const bw_mover *mover, bw_id other, bw_response response) {
    bw_world *world = mover->motion->world;
    size_t place = world->scratch.answers.count;
    if (!BW_APPEND(&world->context, world->scratch.answers,
                   (bw_answer){other, response, false, bw_body_of(world, other)->answer})) {
        bw_motion_note(mover->motion, BW_NO_MEMORY);
        return NULL;
    }
    bw_body_of(world, other)->answer = (uint32_t)place;
    return &world->scratch.answers.at[place];
}

void bw_mover_end(const bw_mover *mover) {
    bw_world *world = mover->motion->world;
    while (world->scratch.answers.count > mover->answer_base) {
        const bw_answer *answer = &world->scratch.answers.at[--world->scratch.answers.count];
        bw_body_of(world, answer->id)->answer = answer->shadowed;
    }
}

bool bw_may_block(const bw_mover *mover, bw_id other) {
    const bw_world *world = mover->motion->world;
    if (other == mover->id || !bw_is_in_mask(world, other, mover->mask) ||
        bw_body_of(world, other)->kind == BW_TRIGGER)
        return false;
    for (const bw_mover *cause = mover->cause; cause; cause = cause->cause)
        if (cause->id == other)
            return false;
    const bw_answer *answer = mover->filtered ? find_answer(mover, other) : NULL;
    return !answer || answer->response != BW_PASS;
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
