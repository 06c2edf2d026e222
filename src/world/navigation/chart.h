/* A chart is the world as one shape of walker meets it. Each solid is grown by the walker, which
 * then counts as a point, and a shortest way bends only at the convex corners of what is grown.
 *
 * Nothing is worked out before a search needs it. A quadtree of regions holds the grown solids and
 * their corners. A scan through it finds the corners that one place can see, and each corner keeps
 * those that it sees along its tangents. A change undoes only the regions that it touches and the
 * lists that could see it.
 *
 * The regions depend on what was asked before. Corners, sight lines and the order of a search
 * depend on the solids alone, and so do all results. */
#ifndef BW_WORLD_NAVIGATION_CHART_H
#define BW_WORLD_NAVIGATION_CHART_H

#include "base/sort.h"
#include "world/changes.h"
#include "world/navigation.h"
#include "world/sight/horizon.h"

/* Parts of solids, and what they are grown to */

typedef enum bw_part_kind {
    BW_PART_BOX,  /* from one corner to the opposite one */
    BW_PART_DISC, /* about `from` */
    BW_PART_EDGE, /* with the outside on its left. It answers for the vertex `from` */
    BW_PART_BACK  /* the other side of an edge that has two */
} bw_part_kind;

typedef struct bw_part {
    bw_stored_pair from, to, before; /* the last is the vertex before an edge */
    double radius;
    uint8_t kind;
    bool is_slope;
} bw_part;

typedef BW_ARRAY(bw_part) bw_part_list;

enum {
    BW_MOST_HULL_CORNERS = 6
};

/* A grown part: all within `radius` of a convex, clockwise polygon, a segment or a point. */
typedef struct bw_hull {
    bw_stored_pair corners[BW_MOST_HULL_CORNERS];
    bw_rect bounds;
    double radius;
    int count;
} bw_hull;

/* Bends */

enum {
    BW_SECTORS = 8 /* in each face */
};

/* How far a scan has looked: the least nearness in each sector. */
typedef struct bw_sight {
    float nearness[BW_FACES][BW_SECTORS];
} bw_sight;

typedef struct bw_sight_line {
    double length;
    float slant;   /* as bw_slant_of gives it */
    uint32_t bend; /* with BW_SIDE_BIT */
} bw_sight_line;

/* The bends that one sees along its tangents on one side, from the sharpest turn to the slightest.
 * The scan's bw_sight follows them. */
typedef struct bw_sight_lines {
    bw_stored_pair outward; /* of the bend */
    uint64_t made;          /* by the chart's clock */
    size_t count;
    bw_sight_line at[];
} bw_sight_lines;

/* Rises as a tangent turns away from the solid. */
static inline double bw_slant_of(bw_pair outward, bw_pair tangent) {
    return bw_dot(outward, tangent) / fabs(bw_cross(outward, tangent));
}

static inline size_t bw_sight_lines_size(size_t count) {
    return sizeof(bw_sight_lines) + count * sizeof(bw_sight_line) + sizeof(bw_sight);
}

static inline bw_sight *bw_sight_of(bw_sight_lines *links) {
    return (bw_sight *)(void *)(links->at + links->count);
}

/* Where to send a walker: exactly flush with boxes, or also just clear of other shapes. */
typedef struct bw_stand {
    bw_stored_pair flush, clear;
} bw_stand;

typedef struct bw_bend {
    uint32_t next;        /* in its region */
    bool is_round;        /* one of those that stand round an arc */
    float least_nearness; /* in all that it has ever seen */
    bw_stored_pair at;
    /* Of its two edges, clockwise, and each turned outward by a margin for rounding. */
    bw_stored_pair normals[2];
    /* Of a round one: an offset from it between its edges lies short of the arc's chord if its
     * product with this is at most 1. */
    bw_stored_pair pocket;
    bw_stand stand;
    bw_stored_pair stand_size; /* of the walker that the stand is for */
} bw_bend;

/* All that a search reads of a bend, kept apart so that more of them fit in the cache. */
typedef struct bw_waypoint {
    bw_stored_pair at;
    bw_sight_lines *links[2]; /* by side; NULL until they are needed */
} bw_waypoint;

/* In a link: the side on which a way that comes along it leaves the bend. */
#define BW_SIDE_BIT UINT32_C(0x80000000)

/* A tangent that leaves on side 0 has the solid on its clockwise side. */
static inline int bw_side_of(const bw_bend *bend, bw_pair direction) {
    return bw_dot(bend->normals[0], direction) < bw_dot(bend->normals[1], direction) ? 0 : 1;
}

static inline bool bw_is_tangent(const bw_bend *bend, bw_pair direction) {
    return bw_dot(bend->normals[0], direction) * bw_dot(bend->normals[1], direction) <= 0;
}

/* Regions */

typedef struct bw_region {
    uint32_t children; /* the first of four, in reading order; 0 in a leaf */
    uint32_t first_bend;
    uint32_t box_count, hull_count;
    bool is_built;
    bw_rect *boxes; /* both are shrunk by the rounding that is allowed for */
    bw_hull *hulls;
} bw_region;

/* A region and its square. */
typedef struct bw_cell {
    bw_rect rect;
    uint32_t region;
} bw_cell;

static inline unsigned bw_quarter_at(bw_pair middle, bw_pair point) {
    return (point[BW_X] >= middle[BW_X]) | (unsigned)(point[BW_Y] >= middle[BW_Y]) << 1;
}

static inline bw_rect bw_quarter_of(const bw_rect *rect, bw_pair middle, unsigned quarter) {
    bw_pair is_second = {quarter & 1, quarter >> 1}, yes = {1, 1};
    return bw_rect_of_pairs(bw_pair_where_equal(is_second, yes, middle, bw_pair_load(rect->min)),
                            bw_pair_where_equal(is_second, yes, bw_pair_load(rect->max), middle));
}

enum {
    BW_RECENT_CHANGES = 256
};

typedef struct bw_chart {
    bw_world *world;
    const bw_context *context;
    bw_walker walker; /* its size is rounded, so that those which differ by rounding share it */
    bw_stored_pair true_size; /* of the one that is asking */
    size_t round_count;       /* of the solids in its mask */
    bool has_rounds;
    double largest_radius; /* of what has been grown so far */
    bw_rect bounds;        /* of the first region */
    BW_ARRAY(bw_region) regions;
    BW_ARRAY(bw_bend) bends;         /* a pool */
    BW_ARRAY(bw_waypoint) waypoints; /* one for each of those records */
    size_t bend_count, link_bytes;

    uint64_t serial;    /* no other chart of the world has had it */
    uint64_t last_used; /* by the same count */
    uint64_t clock;     /* rises with each list of links that is made */
    uint64_t change_count;
    bw_rect recent_changes[BW_RECENT_CHANGES]; /* a ring, of what they were grown to */

    /* Working memory. */
    bw_status status; /* the first failure of the call under way; all work then winds down */
    bw_effort effort;
    bw_horizon horizon;
    bw_id_list bodies;
    BW_ARRAY(uint32_t) seen; /* the bends that the latest scan found */
    BW_ARRAY(bw_sort_entry) order;
    bw_part_list parts, near_parts;
} bw_chart;

static inline bool bw_chart_goes_on(bw_chart *chart, size_t work) {
    if (!bw_spend(&chart->effort, work) && chart->status == BW_OK)
        chart->status = BW_STOPPED;
    return chart->status == BW_OK;
}

/* Notes a lack of memory unless `has_room`, and returns that. */
static inline bool bw_chart_has_room(bw_chart *chart, bool has_room) {
    if (!has_room && chart->status == BW_OK)
        chart->status = BW_NO_MEMORY;
    return has_room;
}

#define BW_CHART_APPEND(chart, array, ...)                                                         \
    bw_chart_has_room(chart, BW_APPEND((chart)->context, array, __VA_ARGS__))

/* parts.c */

/* How deep into a grown solid a sight line may go, near that coordinate. */
static inline double bw_rounding_at(double magnitude) {
    return bw_max(3 * DBL_EPSILON * fabs(magnitude), 2e-11);
}

static inline double bw_tolerance_near(bw_pair point) {
    return bw_tolerance_at(bw_max(fabs(point[BW_X]), fabs(point[BW_Y])));
}

/* The sine of the angle that directions are allowed for rounding there. */
static inline double bw_margin_near(bw_pair point) {
    return bw_min(1e6 * bw_rounding_at(bw_max(fabs(point[BW_X]), fabs(point[BW_Y]))), 0.02);
}

static inline bool bw_is_in_range(bw_pair point) {
    return bw_pair_at_most(bw_pair_max(point, -point), (bw_pair){BW_FARTHEST, BW_FARTHEST});
}

/* Where the walker is when it touches the point from the side that `normal` looks to. */
bw_pair bw_grown_point(const bw_walker *walker, bw_pair point, bw_pair normal);
double bw_grown_radius(const bw_walker *walker, const bw_part *part);
/* At least all that a solid within those bounds is grown to. */
bw_rect bw_grown_bounds(const bw_walker *walker, const bw_rect *bounds);

/* With `is_shrunk`, less the rounding that is allowed for. */
bw_rect bw_grown_box(const bw_walker *walker, const bw_part *box, bool is_shrunk);
bw_hull bw_grown_hull(const bw_walker *walker, const bw_part *part, bool is_shrunk);

/* How far outside the hull the point is, and which way is out. */
double bw_height_over_hull(const bw_hull *hull, bw_pair point, bw_pair *normal);

/* Lists in `bodies` the solids in the way that meet the window, as they are. */
void bw_find_solids(bw_chart *chart, const bw_rect *window);

/* Fills the list with at least the parts that are grown into the window, in the order added. */
void bw_list_parts(bw_chart *chart, const bw_rect *window, bw_part_list *parts);

/* The same in no order, with boxes in line made one. False, with no list, past `most` small bodies.
 */
bool bw_list_merged_parts(bw_chart *chart, const bw_rect *window, size_t most, bw_part_list *parts);

/* bends.c */

/* In radii: how far outside an arc its bends can be, and how far along a tangent that is. */
#define BW_BULGE 0.0051
#define BW_LEAD 0.102

/* Adds those bends of the parts that lie in the cell, which is a leaf with its solids. */
void bw_add_bends(bw_chart *chart, const bw_cell *cell, const bw_part *parts, size_t count);
void bw_drop_links(bw_chart *chart, uint32_t bend, int side);
void bw_drop_all_links(bw_chart *chart);

/* stands.c: the place to send a walker to, for one on the outline of the grown solids. */

/* With no `outward`, it is moved only out of boxes that rounding has put it in. */
bw_stand bw_stand_near(bw_chart *chart, bw_pair at, bw_pair outward);
bw_stand bw_stand_at(bw_chart *chart, uint32_t bend);

/* regions.c */

/* Makes sure that the region is a leaf with its solids and bends, or has children. */
bool bw_build_region(bw_chart *chart, const bw_cell *cell);
void bw_empty_region(bw_chart *chart, bw_region *region);
/* Undoes what lies in the rectangle. */
void bw_undo_regions(bw_chart *chart, const bw_cell *cell, const bw_rect *changed);

bool bw_region_covers(const bw_region *leaf, bw_pair point);
bool bw_is_blocked(bw_chart *chart, bw_pair point);

/* A point that is close to an arc is inside the polygon of bends round it, and may see only a bend
 * that lies behind it. Its way begins along the arc's tangent instead. */
typedef struct bw_arc {
    bw_pair center;
    double radius; /* 0 for none */
} bw_arc;

bw_arc bw_arc_beside(bw_chart *chart, bw_pair point);

/* The place that far along a tangent, in radii and clockwise, or where a solid ends that sooner.
 * False if there is none. */
bool bw_lead_off(bw_chart *chart, const bw_arc *arc, bw_pair point, double far, bw_pair *lead);

/* Moves a point that is inside solids by no more than rounding to just outside them. False if it is
 * deeper. */
bool bw_get_off_solids(bw_chart *chart, bw_pair *point);

/* `move` sticks to a slope, so a way from one begins with that small shift. */
static inline bool bw_lifts_off_slope(const bw_chart *chart, bw_pair point, bw_pair free) {
    return chart->world->slope_count > 0 && bw_length(free - point) > bw_tolerance_near(point);
}

/* scan.c */

typedef struct bw_scan bw_scan;
struct bw_scan {
    bw_pair eye;
    const bw_pair *cone; /* its two sides, clockwise and under a half turn apart; or NULL for all */

    double blind;     /* what is nearer than this hides nothing */
    double nearness;  /* the inverse of the depth to look to; 0 for no limit */
    bool needs_faces; /* of boxes, in the horizon; else it is true only for points outside them */
    bool lists_bends; /* in the chart's `seen`: those that a way from the eye can turn at */
    bw_sight *sight;  /* to fill in, or NULL */
    void (*take_face)(bw_scan *scan, const bw_horizon *horizon, int face); /* may be NULL */
};

void bw_run_scan(bw_chart *chart, bw_scan *scan);

/* For two free points. */
bool bw_sees(bw_chart *chart, bw_pair from, bw_pair to);

/* Whether a change to that rectangle could alter what the scan from there found. */
bool bw_sight_reaches(const bw_sight *sight, bw_pair eye, const bw_rect *rect);

/* The two sides of the cone of a bend's tangents on one side. */
void bw_cone_of(const bw_bend *bend, int side, bw_pair cone[2]);

/* For a bend that has none on that side. NULL on failure. It may drop those of any other. */
const bw_sight_lines *bw_find_links(bw_chart *chart, uint32_t bend, int side);

/* charts.c */

/* The chart for the walker, brought up to date with the world and ready for a call. */
bw_status bw_open_chart(bw_world *world, const bw_walker *walker, bw_chart **chart);

/* The search that all calls for a single path share. */
struct bw_way_search *bw_shared_way_search(bw_world *world);

#endif
