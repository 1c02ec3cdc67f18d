// Prints each map of a game, with its archive and the features that its terrain uses.
//
//     map_features GAME_FOLDER [KEY=VALUE]...

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "hapi.h"

// A .tnt file's header gives the number of feature names, and then where they are.
enum { COUNT_AT = 28, RECORD_LEN = 132, NAME_AT = 4 };

// Prints and frees an error, if there is one.
static bool failed(HapiError *error) {
    if (error == NULL) return false;
    fprintf(stderr, "error: %s\n", hapi_error_message(error));
    hapi_error_free(error);
    return true;
}

static uint32_t word(const uint8_t *at) {
    return at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
}

static bool is_terrain(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && strlen(dot) == 4 && tolower((uint8_t)dot[1]) == 't' &&
           tolower((uint8_t)dot[2]) == 'n' && tolower((uint8_t)dot[3]) == 't';
}

static bool read_exactly(const HapiReader *file, uint64_t offset, uint8_t *buffer, size_t len) {
    size_t got;
    if (failed(hapi_reader_read_at(file, offset, buffer, len, &got))) return false;
    if (got < len) fputs("error: the map is cut short\n", stderr);
    return got == len;
}

// A terrain runs to megabytes, and only the chunks that hold these few bytes are decoded.
static bool print_features(const HapiReader *terrain) {
    uint8_t table[8], record[RECORD_LEN];
    if (!read_exactly(terrain, COUNT_AT, table, sizeof table)) return false;
    for (uint64_t index = 0; index < word(table); index++) {
        uint64_t offset = word(table + 4) + index * RECORD_LEN;
        if (!read_exactly(terrain, offset, record, sizeof record)) return false;
        printf("  %.*s\n", RECORD_LEN - NAME_AT, (const char *)record + NAME_AT);
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: map_features GAME_FOLDER [KEY=VALUE]...\n", stderr);
        return 2;
    }
    HapiVfs *game;
    if (failed(hapi_mount(argv[1], (const char *const *)argv + 2, &game))) return 1;

    HapiList maps;
    bool is_sound = !failed(hapi_list(game, "maps", false, &maps));
    for (size_t index = 0; index < maps.len; index++) {
        const HapiEntry *map = &maps.entries[index];
        if (!is_terrain(map->path)) continue;
        printf("%s (%s)\n", map->path, map->file.source);
        HapiReader *terrain;
        is_sound &= !failed(hapi_open(game, map->path, &terrain)) && print_features(terrain);
        hapi_reader_free(terrain);
    }
    hapi_list_free(&maps);
    hapi_vfs_free(game);
    return is_sound ? 0 : 1;
}
