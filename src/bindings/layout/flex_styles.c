/* The keys of a flex node are one table, which says how each is read and where it goes. */
#include "bindings/layout/flex_styles.h"

#include "bindings/layout/lists.h"

#include <math.h>
#include <string.h>

typedef enum allowance {
    PLAIN = 0,
    NEGATIVE = 1,
    AUTO = 2,
    SIDES = 4, /* a list of up to four, clockwise from the top */
    AXES = 8   /* a list of up to two: between rows, and between columns */
} allowance;

#define AT(member) offsetof(bw_flex_style, member)

static const struct {
    const char *name;
    size_t offset;
    unsigned allows;
} LENGTHS[] = {
    {"width", AT(size[BW_X]), AUTO},
    {"height", AT(size[BW_Y]), AUTO},
    {"min_width", AT(least[BW_X]), AUTO},
    {"min_height", AT(least[BW_Y]), AUTO},
    {"max_width", AT(most[BW_X]), AUTO},
    {"max_height", AT(most[BW_Y]), AUTO},
    {"basis", AT(basis), AUTO},
    {"left", AT(inset[BW_X][0]), AUTO | NEGATIVE},
    {"right", AT(inset[BW_X][1]), AUTO | NEGATIVE},
    {"top", AT(inset[BW_Y][0]), AUTO | NEGATIVE},
    {"bottom", AT(inset[BW_Y][1]), AUTO | NEGATIVE},
    {"margin", AT(margin), SIDES | AUTO | NEGATIVE},
    {"padding", AT(padding), SIDES},
    {"gap", AT(gap), AXES},
    {"column_gap", AT(gap[BW_X]), PLAIN},
    {"row_gap", AT(gap[BW_Y]), PLAIN},
};

/* Of the value on top of the stack. */
static bool to_length(lua_State *L, unsigned allows, bw_flex_length *length) {
    *length = (bw_flex_length){NAN, false};
    if ((allows & AUTO) && bw_find_name(L, -1, (const char *const[]){"auto", "none", NULL}) >= 0)
        return true;
    length->is_percentage = lua_type(L, -1) == LUA_TSTRING;
    if (length->is_percentage)
        length->amount = bw_number_before(L, lua_gettop(L), "%");
    else if (!bw_to_finite(L, -1, &length->amount))
        return false;
    return isfinite(length->amount) && (length->amount >= 0 || (allows & NEGATIVE));
}

static const char *complain(lua_State *L, const char *name, const char *expected) {
    return lua_pushfstring(L, "%s must be %s, got %s", name, expected, bw_describe(L, -1));
}

static const char *complain_of_length(lua_State *L, const char *name, unsigned allows) {
    static const char *const expected[] = {
        [PLAIN] = "a number or a percentage such as \"50%\", of at least 0",
        [AUTO] = "\"auto\", or a number or a percentage such as \"50%\", of at least 0",
        [AUTO | NEGATIVE] = "\"auto\", a number or a percentage such as \"50%\"",
    };
    return complain(L, name, expected[allows & (AUTO | NEGATIVE)]);
}

/* Reads the value on top of the stack into one length, or into all that a list stands for. */
static const char *read_lengths(lua_State *L, const char *name, unsigned allows,
                                bw_flex_length *lengths) {
    bw_flex_length given[4];
    size_t most = allows & SIDES ? 4 : allows & AXES ? 2 : 1;
    bool is_list = most > 1 && lua_istable(L, -1);
    size_t count = is_list ? lua_rawlen(L, -1) : 1;
    if (count < 1 || count > most)
        return lua_pushfstring(L, "%s must list 1 to %d lengths, got %d", name, (int)most,
                               (int)count);
    for (size_t i = 0; i < count; i++) {
        if (is_list)
            lua_rawgeti(L, -1, (lua_Integer)i + 1);
        if (!to_length(L, allows, &given[i]))
            return complain_of_length(L, name, allows);
        lua_pop(L, is_list);
    }
    for (size_t i = count; i < 4; i++) /* a side that is left out is like the opposite one */
        given[i] = given[i < 2 ? 0 : i - 2];
    const bw_flex_length sides[] = {given[3], given[1], given[0], given[2]},
                         axes[] = {given[1], given[0]};
    memcpy(lengths, most == 4 ? sides : axes, most * sizeof *lengths);
    return NULL;
}

static const char *const DIRECTIONS[] = {"row", "column", "row-reverse", "column-reverse", NULL};
static const char *const WRAPS[] = {"nowrap", "wrap", "wrap-reverse", NULL};
static const char *const POSITIONS[] = {"relative", "absolute", NULL};
/* Each stands at the place of its bw_flex_alignment, but for "normal" and "auto". */
static const char *const OF_ITEMS[] = {"stretch", "flex-start", "flex-end", "start", "end",
                                       "center",  "baseline",   "normal",   "auto",  NULL};
static const char *const OF_CONTENT[] = {
    "stretch", "flex-start",    "flex-end",     "start",        "end", "center",
    "normal",  "space-between", "space-around", "space-evenly", NULL};

enum {
    DIRECTION,
    WRAP,
    POSITION,
    JUSTIFY_CONTENT,
    ALIGN_CONTENT,
    ALIGN_ITEMS,
    ALIGN_SELF,
    CHOICE_COUNT
};

static const struct {
    const char *name;
    const char *const *values;
} CHOICES[CHOICE_COUNT] = {
    {"direction", DIRECTIONS},     {"wrap", WRAPS},
    {"position", POSITIONS},       {"justify_content", OF_CONTENT},
    {"align_content", OF_CONTENT}, {"align_items", OF_ITEMS},
    {"align_self", OF_ITEMS},
};

/* An underscore will do for a hyphen. */
static int find_choice(lua_State *L, const char *const values[]) {
    int choice = bw_find_name(L, -1, values);
    if (choice < 0 && lua_type(L, -1) == LUA_TSTRING &&
        lua_rawlen(L, -1) == strlen(lua_tostring(L, -1))) {
        luaL_gsub(L, lua_tostring(L, -1), "_", "-");
        choice = bw_find_name(L, -1, values);
        lua_pop(L, 1);
    }
    return choice;
}

static bw_flex_alignment alignment_of(const int choices[], int key, bw_flex_alignment automatic) {
    const char *name = choices[key] < 0 ? "auto" : CHOICES[key].values[choices[key]];
    return strcmp(name, "auto") == 0     ? automatic
           : strcmp(name, "normal") == 0 ? BW_ALIGN_STRETCH
                                         : (bw_flex_alignment)choices[key];
}

static const char *read_choices(lua_State *L, int node, bw_flex_alignment align_items,
                                bw_flex_style *style) {
    int choices[CHOICE_COUNT];
    for (int key = 0; key < CHOICE_COUNT; key++) {
        bool is_given = bw_push_option(L, node, CHOICES[key].name);
        choices[key] = is_given ? find_choice(L, CHOICES[key].values) : -1;
        if (is_given && choices[key] < 0) {
            int value = lua_gettop(L);
            const char *expected =
                lua_pushfstring(L, "one of %s", bw_join_names(L, CHOICES[key].values));
            lua_pushvalue(L, value);
            return complain(L, CHOICES[key].name, expected);
        }
        lua_pop(L, is_given);
    }
    style->main_axis = choices[DIRECTION] % 2 == 1 ? BW_Y : BW_X;
    style->is_reversed[style->main_axis] = choices[DIRECTION] > 1;
    style->is_reversed[!style->main_axis] = choices[WRAP] > 1;
    style->wraps = choices[WRAP] > 0;
    style->is_absolute = choices[POSITION] > 0;
    style->justify_content = alignment_of(choices, JUSTIFY_CONTENT, BW_ALIGN_STRETCH);
    style->align_content = alignment_of(choices, ALIGN_CONTENT, BW_ALIGN_STRETCH);
    style->align_items = alignment_of(choices, ALIGN_ITEMS, BW_ALIGN_STRETCH);
    style->align_self = alignment_of(choices, ALIGN_SELF, align_items);
    style->aligns_itself = choices[ALIGN_SELF] >= 0 && choices[ALIGN_SELF] <= BW_ALIGN_BASELINE;
    return NULL;
}

static const char *read_factor(lua_State *L, int node, const char *name, double *factor) {
    if (!bw_push_option(L, node, name))
        return NULL;
    if (!bw_to_finite(L, -1, factor) || *factor < 0)
        return complain(L, name, "a number of at least 0");
    lua_pop(L, 1);
    return NULL;
}

const char *bw_read_flex_style(lua_State *L, int node, bw_flex_alignment align_items,
                               bw_flex_style *style) {
    *style = (bw_flex_style){.shrink = 1};
    for (size_t i = 0; i < sizeof LENGTHS / sizeof *LENGTHS; i++) {
        bw_flex_length *lengths = (void *)((char *)style + LENGTHS[i].offset);
        if ((LENGTHS[i].allows & (AUTO | SIDES)) == AUTO)
            lengths->amount = NAN;
        if (!bw_push_option(L, node, LENGTHS[i].name))
            continue;
        const char *problem = read_lengths(L, LENGTHS[i].name, LENGTHS[i].allows, lengths);
        if (problem)
            return problem;
        lua_pop(L, 1);
    }
    const char *problem = read_choices(L, node, align_items, style);
    problem = problem ? problem : read_factor(L, node, "grow", &style->grow);
    problem = problem ? problem : read_factor(L, node, "shrink", &style->shrink);
    return problem ? problem : read_factor(L, node, "aspect_ratio", &style->aspect_ratio);
}
