/* Walks a folder in the order of its names. A link stays a link, so no walk can leave the folder or
 * go round in a circle. */
#include "host/commands/packing.h"

#include "host/report.h"
#include "platform/command/files.h"
#include "platform/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ENTRIES = 10000,
    MOST_MEGABYTES = 256, /* a browser holds the whole page as one string */
    HEAD_SIZE = 200       /* the bytes in which an export's mark is looked for */
};

typedef struct walk {
    bw_pack *pack;
    const char *root, *place, *shown;
    size_t root_length; /* without a final slash */
} walk;

static boxwood_status out_of_memory(void) {
    return bw_report(BOXWOOD_LIMIT, "out of memory");
}

static boxwood_status list(const walk *self, const char *path, const char *what, const char *why) {
    char line[2 * FILENAME_MAX];
    snprintf(line, sizeof line, "%10s  %s%s%s\n", what, self->shown, path + self->root_length + 1,
             why);
    return bw_bytes_append(&self->pack->listing, line, strlen(line)) ? BOXWOOD_OK : out_of_memory();
}

/* NULL unless it is UTF-8. */
static json_t *place_of(const walk *self, const char *path) {
    return json_sprintf("%s%s", self->place, path + self->root_length);
}

/* Takes the value, which may be NULL if the key is. */
static boxwood_status add_entry(const walk *self, const char *path, const char *key,
                                json_t *value) {
    json_t *entry = json_pack("{so}", "path", place_of(self, path));
    bool is_made = !key || json_object_set_new(entry, key, value) == 0;
    return json_array_append_new(self->pack->files, entry) == 0 && is_made ? BOXWOOD_OK
                                                                           : out_of_memory();
}

static boxwood_status refuse(const walk *self, int limit, const char *unit) {
    return bw_report(BOXWOOD_LIMIT,
                     "cannot export '%s': a page holds at most %d %s, and all of the scene's "
                     "folder goes into it. Give the scene a folder of its own",
                     self->root, limit, unit);
}

static bool is_an_export(const char *path) {
    char head[HEAD_SIZE] = "";
    FILE *file = fopen(path, "rb");
    bool is_read = file && fread(head, 1, sizeof head - 1, file) > 0;
    if (file)
        fclose(file);
    return is_read && strncmp(head, "<!doctype", strlen("<!doctype")) == 0 &&
           strstr(head, BW_EXPORT_MARK);
}

static boxwood_status add_file(const walk *self, const char *path) {
    bw_bytes *contents = &self->pack->contents;
    size_t start = contents->length;
    if (bw_stamp_of(path).size + (int64_t)start > (int64_t)MOST_MEGABYTES << 20)
        return refuse(self, MOST_MEGABYTES, "MB");
    boxwood_status status = bw_report_file("read", path, bw_bytes_read_file(contents, path));
    char size[32];
    snprintf(size, sizeof size, "%zu", contents->length - start);
    self->pack->file_count++;
    if (status == BOXWOOD_OK)
        status =
            add_entry(self, path, "size", json_integer((json_int_t)(contents->length - start)));
    return status == BOXWOOD_OK ? list(self, path, size, "") : status;
}

/* NULL if it is to be packed. `real` is where the path leads, or NULL. */
static const char *reason_to_leave_out(const walk *self, const char *path, const char *real) {
    if (bw_file_name(path)[0] == '.')
        return ": it is hidden";
    if (!real)
        return ": it leads nowhere";
    if (!bw_lies_within(self->root, real))
        return ": it is a link out of the folder";
    if (strstr(real + self->root_length, "/."))
        return ": it is a link to something hidden";
    json_t *names = json_pack("[oo]", place_of(self, path), place_of(self, real));
    json_decref(names);
    if (!names)
        return ": its name is not UTF-8";
    if (bw_is_folder(path))
        return NULL;
    if (!bw_is_regular_file(path))
        return ": it is not an ordinary file";
    return bw_is_same_file(path, self->pack->output) || is_an_export(path) ? ": it is an export"
                                                                           : NULL;
}

static boxwood_status add_folder(const walk *self, const char *folder);

// NOLINTNEXTLINE(misc-no-recursion)
static boxwood_status add_path(const walk *self, const char *path) {
    char *real = bw_real_path(path);
    const char *reason = reason_to_leave_out(self, path, real);
    boxwood_status status;
    if (reason) {
        status = list(self, path, "left out", reason);
    } else if (json_array_size(self->pack->files) > MOST_ENTRIES) {
        status = refuse(self, MOST_ENTRIES, "files and folders");
    } else if (strcmp(real, path) != 0) {
        status = add_entry(self, path, "link", place_of(self, real));
        status = status == BOXWOOD_OK ? list(self, path, "link", "") : status;
    } else {
        status = bw_is_folder(path) ? add_folder(self, path) : add_file(self, path);
    }
    free(real);
    return status;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Lists the names in `names`, and gives an array of them to free, which ends with NULL. */
static const char **sorted_names(bw_folder *folder, bw_bytes *names) {
    size_t count = 0;
    for (const char *name; (name = bw_next_in_folder(folder)); count++)
        if (!bw_bytes_append(names, name, strlen(name) + 1))
            return NULL;
    const char **sorted = calloc(count + 1, sizeof *sorted);
    for (size_t i = 0; sorted && i < count; i++)
        sorted[i] = bw_bytes_next_string(names, i > 0 ? sorted[i - 1] : NULL);
    if (sorted)
        qsort(sorted, count, sizeof *sorted, compare_names);
    return sorted;
}

// NOLINTNEXTLINE(misc-no-recursion)
static boxwood_status add_folder(const walk *self, const char *folder) {
    bw_folder *opened = bw_open_folder(folder[0] ? folder : "/");
    if (!opened)
        return bw_report_file("read", folder, errno);
    bw_bytes names = {0};
    const char **sorted = sorted_names(opened, &names);
    bw_close_folder(opened);
    boxwood_status status = sorted ? add_entry(self, folder, NULL, NULL) : out_of_memory();
    for (const char **name = sorted; name && *name && status == BOXWOOD_OK; name++) {
        char path[FILENAME_MAX];
        if (snprintf(path, sizeof path, "%s/%s", folder, *name) >= FILENAME_MAX)
            status = bw_report_file("read", folder, ENAMETOOLONG);
        else if (strcmp(*name, ".") != 0 && strcmp(*name, "..") != 0)
            status = add_path(self, path);
    }
    free(sorted);
    bw_bytes_release(&names);
    return status;
}

boxwood_status bw_pack_folder(bw_pack *pack, const char *real, const char *place,
                              const char *shown) {
    const char *stem = strcmp(real, "/") == 0 ? "" : real;
    return add_folder(&(walk){pack, real, place, shown, strlen(stem)}, stem);
}

bool bw_pack_has(const bw_pack *pack, const char *path) {
    for (size_t i = 0; i < json_array_size(pack->files); i++) {
        const json_t *entry = json_array_get(pack->files, i);
        if (strcmp(json_string_value(json_object_get(entry, "path")), path) == 0)
            return true;
    }
    return false;
}

void bw_pack_release(bw_pack *pack) {
    json_decref(pack->files);
    bw_bytes_release(&pack->contents);
    bw_bytes_release(&pack->listing);
}
