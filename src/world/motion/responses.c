/* What sliding, stopping and bouncing do to a mover's velocity and to the rest of its way. */
#include "world/motion/mover.h"

/* The energy of a pit of balls, as summed from their velocities, wavers by half a percent. Losing
 * this share of speed where two meet under gravity keeps it below where it started. */
static const double loss_between_actors = 3e-5;

static double dot(const double a[2], const double b[2]) {
    return a[BW_X] * b[BW_X] + a[BW_Y] * b[BW_Y];
}

/* Takes away the part that goes into the face, and gives this share of it back. */
static void reflect(double motion[2], const double normal[2], double share) {
    double into = dot(motion, normal);
    for (int axis = 0; into < 0 && axis < 2; axis++)
        motion[axis] -= (1 + share) * into * normal[axis];
}

void bw_deflect(bw_mover *mover, const double normal[2], bw_response response,
                const double *ahead) {
    double *velocity = mover->velocity;
    int axis = normal[BW_Y] != 0; /* sliding on a slope, it keeps its horizontal speed */
    if (response == BW_STOP && dot(velocity, normal) < 0) {
        velocity[BW_X] = velocity[BW_Y] = 0;
    } else if (response == BW_BOUNCE) {
        reflect(velocity, normal, mover->bounciness);
    } else if (response == BW_SLIDE && velocity[axis] * normal[axis] < 0) {
        /* Behind an actor that is moving away, it slows to that one's speed only. */
        double other = ahead ? ahead[axis] : 0;
        velocity[axis] = normal[axis] < 0 ? bw_min(velocity[axis], bw_max(other, 0))
                                          : bw_max(velocity[axis], bw_min(other, 0));
    }
}

bw_response bw_response_to(const bw_mover *mover, bw_response usual, bw_pair normal) {
    const bw_motion *motion = mover->motion;
    if (usual != BW_BOUNCE || !motion->step || mover->bounciness == 1)
        return usual;
    double gained = bw_length(bw_pair_load(motion->world->gravity)) * motion->seconds *
                    fabs(bw_traits_of(motion->world, mover->id)->gravity_scale);
    return gained > 0 && -bw_dot(bw_pair_load(mover->velocity), normal) <= 2 * gained ? BW_SLIDE
                                                                                      : usual;
}

static void set_own_rest(bw_trip *way, int axis, double rest) {
    const bw_mover *mover = way->mover;
    way->goal[axis] =
        mover->rect.min[axis] + (rest + mover->imposed[axis] * (1 - mover->motion->now));
}

bool bw_halt(bw_trip *way, const double normal[2]) {
    const double *imposed = way->mover->imposed;
    double rest[2] = {bw_own_rest(way, BW_X), bw_own_rest(way, BW_Y)};
    if ((imposed[BW_X] != 0 || imposed[BW_Y] != 0) && dot(rest, normal) >= -way->leg.tolerance)
        return false;
    for (int axis = 0; axis < 2; axis++)
        set_own_rest(way, axis, 0);
    return true;
}

/* A bounce under gravity, which keeps the energy exactly.
 *
 * Steps sample a parabola, and a body's velocity is that of the chord: the true one of half a step
 * ago. So this works out the true velocity at the face from the height, reflects it, and takes the
 * chord of the new parabola. False, changing nothing, if that would not get off the face. */
static bool bounce_on_arc(bw_mover *mover, const double normal[2], const double pull[2],
                          double share, double rest[2]) {
    double seconds = mover->motion->seconds, left = seconds * (1 - mover->motion->now);
    double true_velocity[2], chord[2];
    for (int axis = 0; axis < 2; axis++) {
        double at_end = mover->velocity[axis] + pull[axis] * seconds / 2;
        double speed = sqrt(bw_max(at_end * at_end - 2 * pull[axis] * rest[axis], 0));
        true_velocity[axis] = pull[axis] == 0 ? at_end : copysign(speed, rest[axis]);
    }
    reflect(true_velocity, normal, share);
    for (int axis = 0; axis < 2; axis++)
        chord[axis] = true_velocity[axis] + pull[axis] * left / 2;
    /* At rest the speed comes from a difference of squares, so it is good to half of the digits. */
    double doubt = 2 * sqrt(fabs(dot(pull, normal)) * bw_tolerance(&mover->rect));
    if (!(dot(chord, normal) > doubt) || !bw_pair_is_finite(bw_pair_load(chord)))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        if (normal[axis] == 0)
            continue;
        rest[axis] = chord[axis] * left;
        mover->velocity[axis] = true_velocity[axis] + pull[axis] * (left - seconds / 2);
    }
    return true;
}

bool bw_rebound(bw_trip *way, const double normal[2], bool off_actor) {
    bw_mover *mover = way->mover;
    const bw_motion *motion = mover->motion;
    double rest[2] = {bw_own_rest(way, BW_X), bw_own_rest(way, BW_Y)}, pull[2] = {0, 0};
    bool is_imposed = mover->imposed[BW_X] != 0 || mover->imposed[BW_Y] != 0;
    bool goes_into = dot(rest, normal) < (is_imposed ? -way->leg.tolerance : 0);
    for (int axis = 0; motion->step && goes_into && axis < 2; axis++)
        if (normal[axis] != 0)
            pull[axis] = motion->world->gravity[axis] *
                         bw_traits_of(motion->world, mover->id)->gravity_scale;
    bool is_pulled = pull[BW_X] != 0 || pull[BW_Y] != 0;
    double on_arc = mover->bounciness * (off_actor ? 1 - loss_between_actors : 1);
    if (!is_pulled || !bounce_on_arc(mover, normal, pull, on_arc, rest)) {
        double share = is_pulled ? 0 : mover->bounciness;
        if (motion->step)
            reflect(mover->velocity, normal, share);
        reflect(rest, normal, share);
        if (share == 0 && !way->has_met_shape && normal[BW_X] != 0 &&
            normal[BW_Y] != 0) /* or rounding takes it into the slope */
            rest[BW_Y] += bw_tolerance(&way->leg.to) / normal[BW_Y];
    }
    for (int axis = 0; goes_into && axis < 2; axis++)
        if (normal[axis] != 0)
            set_own_rest(way, axis, rest[axis]);
    mover->last_contact = 0;
    return goes_into;
}
