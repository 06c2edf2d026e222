/* The exact tests and the ordering on top of the index's searches. */
#include "world/queries.h"

#include "base/sort.h"
#include "geometry/crossing.h"
#include "geometry/escape.h"
#include "geometry/meeting.h"
#include "geometry/piercing.h"
#include "geometry/point.h"
#include "world/layers.h"

#include <math.h>

typedef struct search {
    bw_world *world;
    uint32_t mask;
    bw_ranked_list *found;
    bool out_of_memory;
    const bw_line *line;
    const double *point;
    size_t most;
    bw_effort effort;
} search;

typedef struct cast {
    bw_world *world;
    const bw_line *line;
    const bw_ray_options *options;
    bw_ranked best;
    bw_pair normal;
    bw_effort effort;
} cast;

typedef struct sweep {
    bw_world *world;
    const bw_ray_options *options;
    const bw_box *box; /* if the mover is one */
    bw_chain mover;
    bw_pair travel;
    bw_impact best;
    bw_id id;
    bw_effort effort;
} sweep;

static bool is_box(const bw_world *world, bw_id id, bool with_slope) {
    if (world->shape_count == 0 && !with_slope)
        return true;
    const bw_body *body = bw_body_of(world, id);
    return body->build == BW_BOXY && !(with_slope && (body->flags & BW_SLOPED));
}

/* From the shape that a script gets back, so that the two agree to the last bit. */
static bw_chain chain_of(const bw_world *world, bw_id id, bool with_slope) {
    if (!bw_world_is_shaped(world, id))
        return bw_world_chain(world, id, with_slope);
    bw_shape shape = bw_world_shape(world, id);
    return bw_chain_of(&shape);
}

static bw_status unless_stopped(const bw_effort *effort, bw_status status) {
    return effort->stopped ? BW_STOPPED : status;
}

static bool is_on(const bw_world *world, bw_id id, uint32_t mask) {
    return mask == BW_ANY_LAYER || (world->bodies.at[id].layer & mask);
}

static bw_ranked rank(const bw_world *world, bw_id id, double key) {
    return (bw_ranked){key, bw_index_rank(world->index, id), id};
}

static bool precedes(bw_ranked a, bw_ranked b) {
    return a.key < b.key || (a.key == b.key && a.rank < b.rank);
}

static bool sorts_before(void *user, const bw_ranked *a, const bw_ranked *b) {
    (void)user;
    return precedes(*a, *b);
}

BW_DEFINE_SORT(sort_ranked, bw_ranked, sorts_before)

/* The heap has its last entry, by `precedes`, at the root. Puts `entry` in place of that one. */
static void heap_replace(bw_ranked *heap, size_t count, bw_ranked entry) {
    size_t place = 0;
    for (size_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && precedes(heap[child], heap[child + 1]);
        if (!precedes(entry, heap[child]))
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = entry;
}

/* It keeps room for half as many again, which sorting needs. */
static bool append(search *query, bw_ranked entry) {
    bw_ranked_list *list = query->found;
    if (!BW_RESERVE(&query->world->context, list->entries, list->capacity,
                    list->count + list->count / 2 + 2)) {
        query->out_of_memory = true;
        return false;
    }
    list->entries[list->count++] = entry;
    return true;
}

static void heap_push(search *query, bw_ranked entry) {
    size_t place = query->found->count;
    if (!append(query, entry))
        return;
    bw_ranked *heap = query->found->entries;
    for (; place > 0 && precedes(heap[(place - 1) / 2], entry); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = entry;
}

static bw_status sort_found(const search *query, bw_status status) {
    bw_ranked_list *list = query->found;
    if (query->out_of_memory)
        return BW_NO_MEMORY;
    status = unless_stopped(&query->effort, status);
    if (status != BW_OK || list->count < 2)
        return status;
    return sort_ranked(&query->world->context, NULL, list->entries, list->count,
                       list->entries + list->count)
               ? BW_OK
               : BW_STOPPED;
}

static bw_status query_bounds(bw_world *world, const bw_rect *window, uint32_t mask,
                              bw_id_list *found) {
    if (mask == BW_ANY_LAYER)
        return bw_index_query(world->index, window, found);
    bw_status status = bw_world_collect(world, window, mask, found);
    if (status != BW_OK)
        return status;
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        found->ids[kept] = found->ids[i];
        kept += is_on(world, found->ids[i], mask);
    }
    found->count = kept;
    return bw_index_sort(world->index, found);
}

/* A window has met the boxes already, as they are their own bounds. */
static bw_status keep_met(bw_world *world, const bw_chain *chain, bool is_window,
                          bw_id_list *found) {
    bw_effort effort = {.context = &world->context};
    size_t kept = 0;
    for (size_t i = 0; i < found->count && bw_spend(&effort, 1); i++) {
        bw_id id = found->ids[kept] = found->ids[i];
        if (is_window && is_box(world, id, false)) {
            kept++;
        } else {
            bw_chain body = chain_of(world, id, !is_window);
            kept += bw_intersects(&effort, chain, &body);
        }
    }
    found->count = kept;
    return unless_stopped(&effort, BW_OK);
}

bw_status bw_world_query(bw_world *world, const bw_rect *window, uint32_t mask, bw_id_list *found) {
    bw_status status = query_bounds(world, window, mask, found);
    if (status != BW_OK || world->shape_count == 0)
        return status;
    bw_chain chain = bw_chain_of_rect(window);
    return keep_met(world, &chain, true, found);
}

bw_status bw_world_query_shape(bw_world *world, const bw_shape *shape, uint32_t mask,
                               bw_id_list *found) {
    bw_rect bounds = bw_front_bounds(shape);
    bw_chain chain = bw_chain_of(shape);
    bw_status status = query_bounds(world, &bounds, mask, found);
    return status == BW_OK ? keep_met(world, &chain, false, found) : status;
}

static bw_status follow(bw_world *world, const bw_path *path, uint32_t mask, bw_visitor *visit,
                        void *user) {
    return mask == BW_ANY_LAYER ? bw_index_trace(world->index, path, visit, user)
                                : bw_world_trace(world, path, mask, visit, user);
}

static bw_status trace(bw_world *world, const bw_line *line, uint32_t mask, bw_visitor *visit,
                       void *user) {
    const double *origin = line->origin;
    bw_path path = {{{origin[BW_X], origin[BW_Y]}, {origin[BW_X], origin[BW_Y]}},
                    {line->direction[BW_X], line->direction[BW_Y]},
                    line->kind == BW_LINE ? -INFINITY : 0,
                    line->kind == BW_SEGMENT ? 1 : INFINITY};
    return follow(world, &path, mask, visit, user);
}

BW_INLINE bool cross(const bw_world *world, bw_id id, const bw_line *line, bool with_slope,
                     bw_effort *effort, bw_piercing *hit) {
    if (!is_box(world, id, with_slope)) {
        bw_chain body = chain_of(world, id, with_slope);
        *hit = bw_pierce(effort, line, &body);
        return hit->t < INFINITY;
    }
    bw_box box = bw_box_of_rect(bw_index_rect(world->index, id));
    bw_crossing crossing;
    if (!bw_box_cross(&box, line, &crossing))
        return false;
    int axis = crossing.enter_axis;
    double facing = axis != BW_NO_AXIS && line->direction[axis] > 0 ? -1 : 1;
    *hit = (bw_piercing){crossing.enter, {axis == BW_X ? facing : 0, axis == BW_Y ? facing : 0}};
    return true;
}

static double keep_crossed(void *user, bw_id id) {
    search *query = user;
    bw_piercing hit;
    if (is_on(query->world, id, query->mask) &&
        cross(query->world, id, query->line, false, &query->effort, &hit))
        append(query, rank(query->world, id, hit.t));
    return INFINITY;
}

bw_status bw_world_query_line(bw_world *world, const bw_line *line, uint32_t mask,
                              bw_ranked_list *found) {
    found->count = 0;
    search query = {.world = world,
                    .mask = mask,
                    .found = found,
                    .line = line,
                    .effort.context = &world->context};
    return sort_found(&query, trace(world, line, mask, keep_crossed, &query));
}

static bool is_ignored(const bw_ray_options *options, bw_id id) {
    return options->ignores && options->ignores(options->user, id);
}

static double keep_first(void *user, bw_id id) {
    cast *ray = user;
    const bw_ray_options *options = ray->options;
    bw_piercing hit;
    if (!cross(ray->world, id, ray->line, options->exact, &ray->effort, &hit) ||
        !is_on(ray->world, id, options->mask) ||
        (ray->world->bodies.at[id].kind == BW_TRIGGER && !options->triggers))
        return ray->best.key;
    bw_ranked entry = rank(ray->world, id, hit.t);
    if (precedes(entry, ray->best) && !is_ignored(options, id)) {
        ray->best = entry;
        ray->normal = hit.normal;
    }
    return ray->best.key;
}

bw_status bw_world_raycast(bw_world *world, const bw_line *line, const bw_ray_options *options,
                           bw_ray_hit *hit) {
    cast ray = {
        world, line, options, {INFINITY, UINT32_MAX, BW_NO_ID}, .effort.context = &world->context};
    bw_status status = trace(world, line, options->mask, keep_first, &ray);
    *hit = (bw_ray_hit){ray.best.id, ray.best.key, {ray.normal[BW_X], ray.normal[BW_Y]}};
    return unless_stopped(&ray.effort, status);
}

static bw_impact impact_on(sweep *self, bw_id id) {
    bool is_one_way = bw_body_of(self->world, id)->kind == BW_ONE_WAY;
    if (self->box && !is_one_way && is_box(self->world, id, true)) {
        bw_box box = bw_box_of_rect(bw_index_rect(self->world->index, id));
        bw_point travel = bw_point_of_pair(self->travel);
        return bw_sweep_box(self->box, &travel, &box);
    }
    bw_chain body = chain_of(self->world, id, true);
    if (!is_one_way)
        return bw_sweep_chain(&self->effort, &self->mover, self->travel, &body);
    bw_impact impact = bw_first_contact(&self->effort, &self->mover, self->travel, &body);
    return impact.normal.at[BW_Y] < 0 ? impact : BW_NO_IMPACT;
}

static double keep_first_blocker(void *user, bw_id id) {
    sweep *self = user;
    const bw_index *index = self->world->index;
    bool blocks = is_on(self->world, id, self->options->mask) &&
                  bw_body_of(self->world, id)->kind != BW_TRIGGER;
    bw_impact next = blocks ? impact_on(self, id) : BW_NO_IMPACT;
    if (next.t <= 1 && !is_ignored(self->options, id)) {
        /* The one that is kept wins a tie, so that must be the body added first. */
        if (self->id == BW_NO_ID || bw_index_rank(index, id) < bw_index_rank(index, self->id)) {
            self->id = bw_keep_earlier(&next, &self->best) ? self->id : id;
            self->best = next;
        } else if (bw_keep_earlier(&self->best, &next)) {
            self->id = id;
        }
    }
    return self->best.t + 2 * self->best.doubt;
}

bw_status bw_world_sweep(bw_world *world, const bw_shape *shape, const double travel[2],
                         const bw_ray_options *options, bw_ray_hit *hit) {
    sweep self = {world,
                  options,
                  bw_as_box(shape),
                  bw_chain_of(shape),
                  bw_pair_load(travel),
                  BW_NO_IMPACT,
                  BW_NO_ID,
                  {.context = &world->context}};
    bw_rect bounds = bw_front_bounds(shape);
    double rounding = bw_rounding_between(&self.mover, &self.mover, self.travel);
    bw_path path = {
        bw_inflated(&bounds, BW_ROUNDINGS_DEEP * rounding), {travel[BW_X], travel[BW_Y]}, 0, 1};
    bw_status status = follow(world, &path, options->mask, keep_first_blocker, &self);
    *hit = (bw_ray_hit){
        self.id, self.best.t + 0.0, {self.best.normal.at[BW_X], self.best.normal.at[BW_Y]}};
    return unless_stopped(&self.effort, status);
}

static double distance_to(const bw_rect *rect, const double point[2]) {
    bw_point gaps = {.dims = 2};
    for (int axis = 0; axis < 2; axis++)
        gaps.at[axis] =
            bw_max(bw_max(rect->min[axis] - point[axis], point[axis] - rect->max[axis]), 0);
    return bw_point_length(&gaps);
}

static double keep_nearest(void *user, bw_id id) {
    search *query = user;
    bw_ranked_list *heap = query->found;
    if (is_on(query->world, id, query->mask)) {
        double distance = distance_to(bw_index_rect(query->world->index, id), query->point);
        if (!is_box(query->world, id, false) &&
            (heap->count < query->most || distance <= heap->entries[0].key)) {
            bw_chain dot = bw_chain_of_disc(bw_pair_load(query->point), 0),
                     body = chain_of(query->world, id, false);
            distance = bw_max(bw_distance(&query->effort, &dot, &body), distance);
        }
        bw_ranked entry = rank(query->world, id, distance);
        if (heap->count < query->most)
            heap_push(query, entry);
        else if (precedes(entry, heap->entries[0]))
            heap_replace(heap->entries, heap->count, entry);
    }
    return heap->count < query->most ? INFINITY : heap->entries[0].key;
}

bw_status bw_world_nearest(bw_world *world, const double point[2], size_t most, uint32_t mask,
                           bw_ranked_list *found) {
    found->count = 0;
    if (most == 0)
        return BW_OK;
    search query = {.world = world,
                    .mask = mask,
                    .found = found,
                    .point = point,
                    .most = most,
                    .effort.context = &world->context};
    return sort_found(&query, mask == BW_ANY_LAYER
                                  ? bw_index_spread(world->index, point, keep_nearest, &query)
                                  : bw_world_spread(world, point, mask, keep_nearest, &query));
}

/* Their bounds overlap. */
static bool shapes_overlap(const bw_world *world, bw_id a, bw_id b, bw_effort *effort) {
    if (is_box(world, a, false) && is_box(world, b, false))
        return true;
    bw_chain first = chain_of(world, a, false), second = chain_of(world, b, false);
    return bw_overlaps(effort, &first, &second);
}

/* Leaves in `near` the bodies added after `id` that overlap it, in order. */
static bw_status find_partners(bw_world *world, bw_id id, bw_id_list *near, bw_effort *effort) {
    bw_index *index = world->index;
    const bw_rect *rect = bw_index_rect(index, id);
    bw_status status = bw_index_collect(index, rect, near);
    if (status != BW_OK)
        return status;
    bw_spend(effort, near->count);
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++) {
        bw_id other = near->ids[i];
        if (bw_index_rank(index, other) > bw_index_rank(index, id) &&
            bw_rect_overlaps(rect, bw_index_rect(index, other)) &&
            shapes_overlap(world, id, other, effort))
            near->ids[kept++] = other;
    }
    near->count = kept;
    return unless_stopped(effort, bw_index_sort(index, near));
}

static bw_status add_pairs(const bw_context *context, bw_id id, const bw_id_list *partners,
                           size_t limit, bw_id_list *pairs) {
    if (pairs->count / 2 + partners->count > limit)
        return BW_TOO_MANY;
    if (!BW_RESERVE(context, pairs->ids, pairs->capacity, pairs->count + 2 * partners->count))
        return BW_NO_MEMORY;
    for (size_t i = 0; i < partners->count; i++) {
        pairs->ids[pairs->count++] = id;
        pairs->ids[pairs->count++] = partners->ids[i];
    }
    return BW_OK;
}

bw_status bw_world_overlapping_pairs(bw_world *world, size_t limit, bw_id_list *pairs) {
    bw_id_list all = {0}, partners = {0};
    pairs->count = 0;
    bw_status status = bw_index_list(world->index, &all);
    bw_effort effort = {.context = &world->context};
    for (size_t i = 0; status == BW_OK && i < all.count; i++) {
        status = find_partners(world, all.ids[i], &partners, &effort);
        if (status == BW_OK)
            status = add_pairs(&world->context, all.ids[i], &partners, limit, pairs);
    }
    BW_RELEASE(&world->context, all.ids, all.capacity);
    BW_RELEASE(&world->context, partners.ids, partners.capacity);
    return status;
}
