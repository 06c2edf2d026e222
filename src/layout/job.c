/* The arrays, status and random stream of a long search. */
#include "layout/job.h"

#include <string.h>

enum {
    WORK_BETWEEN_POLLS = 1 << 16
};

typedef struct bw_job_block {
    struct bw_job_block *earlier;
    size_t size;
    double elements[];
} block;

void *bw_job_array(bw_job *job, size_t count, size_t element_size) {
    if (job->status != BW_OK)
        return NULL;
    size_t size = sizeof(block) + count * element_size;
    block *made = count < PTRDIFF_MAX / element_size ? bw_allocate(job->context, size, 1) : NULL;
    if (!made) {
        job->status = BW_NO_MEMORY;
        return NULL;
    }
    made->earlier = job->latest;
    made->size = size;
    job->latest = made;
    return memset(made->elements, 0, count * element_size);
}

bw_status bw_job_unwind(bw_job *job, const struct bw_job_block *mark) {
    while (job->latest != mark) {
        block *freed = job->latest;
        job->latest = freed->earlier;
        bw_release(job->context, freed, freed->size, 1);
    }
    return job->status;
}

bool bw_job_goes_on(bw_job *job, size_t work) {
    job->unpolled_work += work;
    if (job->unpolled_work < WORK_BETWEEN_POLLS)
        return job->status == BW_OK;
    job->unpolled_work = 0;
    return bw_job_note(job, bw_should_stop(job->context) ? BW_STOPPED : BW_OK);
}

bool bw_job_sort(bw_job *job, bw_sort_entry *entries, size_t count) {
    const block *mark = job->latest;
    bw_sort_entry *spare = BW_JOB_ARRAY(job, bw_sort_entry, count / 2);
    if (spare && !bw_sort(job->context, entries, count, spare))
        job->status = BW_STOPPED;
    return bw_job_unwind(job, mark) == BW_OK;
}

/* A linear congruential generator with Knuth's constants, of which the high bits are good. */
double bw_job_random(bw_job *job) {
    job->random = job->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(job->random >> 11) * 0x1p-53;
}
