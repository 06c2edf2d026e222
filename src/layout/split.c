/* Cuts a span. Each edge is worked out from its start, so that rounding does not add up. */
#include "layout/split.h"

#include <float.h>
#include <math.h>

bw_status bw_split_span(bw_span whole, const bw_part *parts, size_t count, double gap,
                        bw_span *spans, double *needed) {
    static const bw_part equal = {1, true};
    double total[2] = {0, 0}, before[2] = {0, 0}; /* of sizes and of shares */
    for (size_t i = 0; i < count; i++) {
        const bw_part *part = parts ? &parts[i] : &equal;
        total[part->is_share] += part->amount;
    }
    *needed = total[false] + gap * (double)(count - (count > 0));
    if (!isfinite(*needed + total[true]))
        return BW_OUT_OF_RANGE;
    double spare = whole.right - whole.left - *needed;
    double rounding =
        4 * DBL_EPSILON * (bw_max(fabs(whole.left), fabs(whole.right)) + *needed * (double)count);
    if (spare < -rounding)
        return BW_NO_ROOM;
    double per_share = total[true] > 0 ? bw_max(spare, 0) / total[true] : 0, left = whole.left;
    for (size_t i = 0; i < count; i++) {
        const bw_part *part = parts ? &parts[i] : &equal;
        before[part->is_share] += part->amount;
        /* Shares that add up to next to nothing make `per_share` overflow. */
        double shared =
            isinf(per_share) ? before[true] / total[true] * spare : before[true] * per_share;
        double right = whole.left + (before[false] + gap * (double)i + shared);
        bool is_at_end = i + 1 == count && (total[true] > 0 || spare <= rounding);
        spans[i] = (bw_span){left, is_at_end ? whole.right : bw_clamp(right, left, whole.right)};
        left = bw_min(spans[i].right + gap, whole.right);
    }
    return BW_OK;
}
