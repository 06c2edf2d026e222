/* Runs seeded work through the core and prints a digest of every result's bits, part by part, so
 * that two machines can be compared. C leaves the order of arguments and initialisers open, so no
 * expression here draws twice. */
#include "geometry/box.h"
#include "geometry/crossing.h"
#include "geometry/point.h"
#include "geometry/resolve.h"
#include "layout/columns.h"
#include "layout/pack.h"
#include "layout/separate.h"
#include "layout/split.h"
#include "world/movement.h"
#include "world/queries.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BOXES = 40,
    BODIES = 300,
    INDEXED = 5000
};

static uint64_t stream, digest, noted;

static void *allocate(void *allocator, void *block, size_t old_size, size_t new_size) {
    (void)allocator, (void)old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static const bw_context context = {.allocate = allocate};

static void must(bw_status status) {
    if (status == BW_OK)
        return;
    fprintf(stderr, "the core failed with status %d\n", (int)status);
    exit(EXIT_FAILURE);
}

static void note(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    digest = (digest ^ bits) * UINT64_C(0x9E3779B97F4A7C15);
    digest ^= digest >> 32;
    noted++;
}

static void note_all(const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        note(numbers[i]);
}

static void note_point(bw_point point) {
    note_all(point.at, point.dims);
}

static void note_box(bw_box box) {
    note_all(box.min, box.dims);
    note_all(box.max, box.dims);
}

static void note_rects(const bw_rect *rects, int count) {
    for (int i = 0; i < count; i++)
        note_box(bw_box_of_rect(&rects[i]));
}

static void note_ids(const bw_id_list *list) {
    for (size_t i = 0; i < list->count; i++)
        note(list->ids[i]);
}

static void note_ranked(const bw_ranked_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        note(list->entries[i].id);
        note(list->entries[i].key);
    }
}

static double draw(double low, double high) {
    stream = stream * UINT64_C(6364136223846793005) + 1;
    return low + (high - low) * ((double)(stream >> 11) * 0x1p-53);
}

/* Half of the points are whole, for ties and exact touches. */
static bw_point draw_point(int dims, double low, double high) {
    bw_point point = {.dims = dims};
    bool whole = draw(0, 1) < 0.5;
    for (int axis = 0; axis < dims; axis++)
        point.at[axis] = whole ? ceil(draw(low, high)) : draw(low, high);
    return point;
}

static bw_box draw_box(int dims, double spread) {
    bw_point min = draw_point(dims, -spread, spread);
    bw_point max = draw_point(dims, 4, 40);
    for (int axis = 0; axis < dims; axis++)
        max.at[axis] += min.at[axis];
    return bw_box_between(&min, &max);
}

static bw_rect draw_rect(double spread) {
    bw_box box = draw_box(2, spread);
    return bw_rect_of_box(&box);
}

static void draw_rects(bw_rect rects[BOXES], double spread) {
    for (int i = 0; i < BOXES; i++)
        rects[i] = draw_rect(spread);
}

static bw_line draw_ray(int dims, double spread) {
    bw_line ray = {.dims = dims, .kind = BW_RAY};
    memcpy(ray.origin, draw_point(dims, -spread, spread).at, sizeof ray.origin);
    for (int axis = 0; axis < dims; axis++)
        ray.direction[axis] = draw(-1, 1);
    return ray;
}

static void geometry(void) {
    int dims = draw(0, 1) < 0.5 ? 2 : 3;
    bw_point point = draw_point(dims, -50, 50), other = draw_point(dims, 0, 3);
    note(bw_point_dot(&point, &other));
    note(bw_point_length(&point));
    note_point(bw_point_cross(&point, &other));
    note_point(bw_point_normalized(&point));

    bw_box box = draw_box(dims, 20), bounds = draw_box(dims, 20);
    note(bw_box_signed_distance(&box, &point));
    note_box(bw_box_union(&box, &bounds));
    note_box(bw_box_inflate(&box, &point));
    note_box(bw_box_scale(&box, &other));
    note_box(bw_box_lerp(&box, &bounds, draw(-1, 2)));
    note_box(bw_box_keep_inside(&box, &bounds));
    note_box(bw_box_fit(&box, &bounds));

    bw_line ray = draw_ray(dims, 30);
    bw_crossing crossing;
    if (bw_box_cross(&box, &ray, &crossing)) {
        note(crossing.enter);
        note_point(bw_crossing_point(&box, &ray, crossing.exit, crossing.exit_axis, 1));
    }
}

/* Apart from the rest, because its sine and cosine are the C library's. */
static void rotation(void) {
    bw_point point = draw_point(2, -50, 50), origin = draw_point(2, -50, 50);
    note_point(bw_point_rotate(&point, draw(-7, 7), &origin));
}

static void resolve(void) {
    bw_box box = draw_box(3, 10), obstacle = draw_box(3, 10);
    double distance;
    bw_face face = bw_closest_face(&box, &obstacle, &distance);
    note(distance);
    if (face != BW_FACE_NONE)
        note_box(bw_box_backed_off(&box, face, &obstacle));

    bw_rect rect = draw_rect(30), obstacles[BOXES];
    draw_rects(obstacles, 80);
    must(bw_resolve_among(&context, &rect, obstacles, BOXES, &distance));
    note(distance);
    note_rects(&rect, 1);
}

static void layout(void) {
    bw_rect rects[BOXES];
    draw_rects(rects, 150);
    bw_columns_options columns = {.width = 700.3, .gap = 0.7, .fill = draw(0, 1) < 0.5};
    must(bw_layout_columns(&context, rects, BOXES, &columns));
    note_rects(rects, BOXES);

    draw_rects(rects, 60);
    bw_separate_failure failure;
    must(bw_layout_separate(&context, rects, BOXES, &(bw_separate_options){.gap = 0.3}, &failure));
    note_rects(rects, BOXES);

    draw_rects(rects, 0);
    bw_pack_options pack = {{INFINITY, INFINITY}, .gap = 0.1, .rotate = draw(0, 1) < 0.5};
    uint32_t too_large;
    must(bw_layout_pack(&context, rects, BOXES, &pack, &too_large));
    note_rects(rects, BOXES);
}

static bw_placement draw_placement(double spread) {
    bw_placement placement = {.rect = draw_rect(spread)};
    for (int axis = 0; axis < 2; axis++)
        placement.size[axis] = placement.rect.max[axis] - placement.rect.min[axis];
    return placement;
}

static bw_body_settings draw_body(void) {
    bw_body_settings body = bw_default_body;
    body.kind = (bw_kind)draw(BW_SOLID, BW_ONE_WAY + 1);
    body.response = (bw_response)draw(BW_SLIDE, BW_BOUNCE + 1);
    body.reports = true;
    body.pushes = draw(0, 1) < 0.3;
    if (body.kind == BW_SOLID && draw(0, 1) < 0.4) {
        bool end = draw(0, 1) < 0.5;
        body.traits.slope[end] = draw(0, 1);
    }
    if (body.kind == BW_ACTOR || draw(0, 1) < 0.2)
        memcpy(body.traits.velocity, draw_point(2, -90, 90).at, sizeof body.traits.velocity);
    return body;
}

static bw_world *draw_world(int count, double spread) {
    bw_world *world = bw_world_create(&context);
    must(world ? BW_OK : BW_NO_MEMORY);
    for (int i = 0; i < count; i++) {
        bw_placement placement = draw_placement(spread);
        bw_body_settings body = draw_body();
        bw_id id;
        must(bw_world_add(world, &placement, &body, &id));
    }
    return world;
}

static void queries(void) {
    bw_world *world = draw_world(INDEXED, 1500);
    bw_id_list ids = {0};
    bw_ranked_list ranked = {0};
    for (bw_id id = 0; id < INDEXED; id += 5) {
        bw_placement placement = draw_placement(1500);
        must(bw_world_query(world, &placement.rect, BW_ANY_LAYER, &ids));
        note_ids(&ids);
        must(bw_world_nearest(world, placement.rect.min, 5, BW_ANY_LAYER, &ranked));
        note_ranked(&ranked);
        bw_line ray = draw_ray(2, 1500);
        must(bw_world_query_line(world, &ray, BW_ANY_LAYER, &ranked));
        note_ranked(&ranked);
        must(bw_world_set(world, id, &placement));
    }
    must(bw_world_overlapping_pairs(world, 1000000, &ids));
    note_ids(&ids);
    BW_RELEASE(&context, ids.ids, ids.capacity);
    BW_RELEASE(&context, ranked.entries, ranked.capacity);
    bw_world_destroy(world);
}

static void movement(void) {
    static const bw_filter no_filter;
    bw_world *world = draw_world(BODIES, 300);
    bw_world_gravity(world)[BW_Y] = 400;
    for (bw_id frame = 0; frame < 120; frame++) {
        must(bw_world_step(world, 1.0 / 60, &no_filter, &(bw_id){0}));
        bw_outcome outcome;
        must(bw_world_move(world, frame, draw_point(2, -300, 300).at, &no_filter, &outcome));
        note(outcome.contact_count);
        for (bw_id id = 0; id < BODIES; id++) {
            note_rects(bw_index_rect(bw_world_index(world), id), 1);
            note_all(bw_world_velocity(world, id), 2);
        }
        for (bw_event event; bw_world_next_event(world, &event);) {
            note_all((double[]){event.kind, event.item, event.contact.other}, 3);
            note_all(event.contact.normal, 2);
        }
    }
    bw_world_destroy(world);
}

static void report(const char *name, void (*work)(void), int rounds) {
    stream = digest = 1;
    noted = 0;
    while (rounds-- > 0)
        work();
    printf("%-9s %016" PRIx64 " of %" PRIu64 " numbers\n", name, digest, noted);
}

int main(void) {
    report("geometry", geometry, 20000);
    report("rotation", rotation, 20000);
    report("resolve", resolve, 2000);
    report("layout", layout, 10);
    report("index", queries, 3);
    report("movement", movement, 5);
    return 0;
}
