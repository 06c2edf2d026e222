// Times the index against Boost.Geometry's packed R-tree, and against its own portable path.
// Prints a line a workload, which index.lua reads.
extern "C" {
#include "world/index.h"
}

#define BOOST_ALLOW_DEPRECATED_HEADERS // Boost.Geometry itself includes one
#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>
#include <vector>

namespace geometry = boost::geometry;
using boost_box = geometry::model::box<geometry::model::point<double, 2, geometry::cs::cartesian>>;
using boost_value = std::pair<boost_box, uint32_t>;
using boost_tree = geometry::index::rtree<boost_value, geometry::index::rstar<16>>;

namespace {

constexpr double spacing = 50, window_side = 128;
constexpr int rounds = 7;

struct workload {
    std::vector<bw_rect> boxes, windows;
};

// Windows lie where the boxes do, so that clusters are queried and not the space between them.
workload make_workload(const std::string &kind, size_t count, size_t queries) {
    std::mt19937_64 random(1);
    std::uniform_real_distribution<double> unit;
    double field = spacing * std::sqrt(count);
    std::vector<std::array<double, 2>> hubs(count / 1000);
    for (auto &hub : hubs)
        hub = {unit(random) * field, unit(random) * field};
    std::normal_distribution<double> scatter(0, 150);
    auto place = [&](double width, double height) {
        double x = unit(random) * field, y = unit(random) * field;
        if (kind == "clustered") {
            const auto &hub = hubs[random() % hubs.size()];
            x = hub[0] + scatter(random);
            y = hub[1] + scatter(random);
        }
        return bw_rect{{x, y}, {x + width, y + height}};
    };
    workload work;
    for (size_t i = 0; i < count; i++) {
        double scale = kind == "mixed" ? 0.1 * std::pow(10, 4 * unit(random)) / 18 : 1;
        double width = scale * (4 + 28 * unit(random)), height = scale * (4 + 28 * unit(random));
        work.boxes.push_back(place(width, height));
    }
    for (size_t i = 0; i < queries; i++)
        work.windows.push_back(place(window_side, window_side));
    return work;
}

void *allocate(void *, void *block, size_t, size_t size) {
    if (size)
        return realloc(block, size);
    free(block);
    return nullptr;
}

const bw_context context = {allocate, nullptr, nullptr, nullptr};

boost_box to_boost(const bw_rect &rect) {
    return {{rect.min[0], rect.min[1]}, {rect.max[0], rect.max[1]}};
}

// The index puts its building off until it is searched, so one query counts as part of adding.
bw_index *fill_index(const workload &work, bw_id_list *found) {
    bw_index *index = bw_index_create(&context);
    bw_id id;
    for (const bw_rect &box : work.boxes)
        bw_index_add(index, &box, &id);
    bw_index_query(index, &work.windows[0], found);
    return index;
}

uint64_t query_index(bw_index *index, const workload &work, bw_id_list *found) {
    uint64_t checksum = 0;
    for (const bw_rect &window : work.windows) {
        bw_index_query(index, &window, found);
        checksum += found->count;
    }
    return checksum;
}

// Boost's results are left unordered, which favours it.
uint64_t query_tree(const boost_tree &tree, const workload &work) {
    uint64_t checksum = 0;
    std::vector<uint32_t> found;
    auto keep = boost::make_function_output_iterator(
        [&](const boost_value &value) { found.push_back(value.second); });
    for (const bw_rect &window : work.windows) {
        found.clear();
        tree.query(geometry::index::intersects(to_boost(window)), keep);
        checksum += found.size();
    }
    return checksum;
}

void keep_best(double &best, const std::function<void()> &run) {
    auto start = std::chrono::steady_clock::now();
    run();
    std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    best = std::min(best, taken.count());
}

bool compare(const std::string &kind, size_t count) {
    const size_t queries = 40000;
    workload work = make_workload(kind, count, queries);
    std::vector<boost_value> values;
    for (const bw_rect &box : work.boxes)
        values.emplace_back(to_boost(box), values.size());
    bw_id_list found = {};
    setenv("BOXWOOD_SIMD", "off", 1);
    bw_index *portable = fill_index(work, &found);
    unsetenv("BOXWOOD_SIMD");

    double add = 1e9, load = 1e9, ours = 1e9, ours_portable = 1e9, theirs = 1e9;
    uint64_t hits[3] = {};
    for (int round = 0; round < rounds; round++) {
        bw_index *index = nullptr;
        std::unique_ptr<boost_tree> tree;
        keep_best(add, [&] { index = fill_index(work, &found); });
        keep_best(load, [&] { tree = std::make_unique<boost_tree>(values); });
        keep_best(ours, [&] { hits[0] = query_index(index, work, &found); });
        keep_best(ours_portable, [&] { hits[1] = query_index(portable, work, &found); });
        keep_best(theirs, [&] { hits[2] = query_tree(*tree, work); });
        bw_index_destroy(index);
    }
    bw_index_destroy(portable);
    free(found.ids);
    printf("%s %zu %g %g %g %g %g %g\n", kind.c_str(), count, double(hits[0]) / queries,
           ours / queries, ours_portable / queries, theirs / queries, add, load);
    fflush(stdout);
    return hits[0] == hits[1] && hits[0] == hits[2];
}

} // namespace

int main() {
    for (const char *kind : {"uniform", "clustered", "mixed"})
        for (size_t count : {10000, 1000000})
            if (!compare(kind, count)) {
                fprintf(stderr, "the results differ on %s boxes\n", kind);
                return 1;
            }
}
