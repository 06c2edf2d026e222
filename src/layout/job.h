/* What a long search carries along: its arrays, which are freed together, its first failure, after
 * which every step returns at once, and a random stream that is the same on every run. */
#ifndef BW_LAYOUT_JOB_H
#define BW_LAYOUT_JOB_H

#include "base/arrays.h"
#include "base/sort.h"

/* Start it with its context and all else zero. */
typedef struct bw_job {
    const bw_context *context;
    bw_status status;
    struct bw_job_block *latest;
    uint64_t random;
    size_t unpolled_work;
} bw_job;

/* Zeroed; NULL once the job has failed. */
void *bw_job_array(bw_job *job, size_t count, size_t element_size);
#define BW_JOB_ARRAY(job, type, count) ((type *)bw_job_array(job, count, sizeof(type)))

/* Frees the arrays made since `latest` was this; with NULL, all. Returns the status. */
bw_status bw_job_unwind(bw_job *job, const struct bw_job_block *mark);

/* Keeps the first failure, and returns whether there has been none. */
static inline bool bw_job_note(bw_job *job, bw_status status) {
    if (job->status == BW_OK)
        job->status = status;
    return job->status == BW_OK;
}

/* For a growable array, which its owner frees. Running out of memory fails the job. */
#define BW_JOB_APPEND(job, array, ...)                                                             \
    bw_job_note(job, BW_APPEND((job)->context, array, __VA_ARGS__) ? BW_OK : BW_NO_MEMORY)

/* Counts steps of work, and now and then asks whether to stop. */
bool bw_job_goes_on(bw_job *job, size_t work);

bool bw_job_sort(bw_job *job, bw_sort_entry *entries, size_t count);

/* In [0, 1). */
double bw_job_random(bw_job *job);

#endif
