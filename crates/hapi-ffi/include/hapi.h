// A Total Annihilation or TA: Kingdoms game folder, mounted as the game mounts it.
//
// Errors: a function that can fail returns NULL on success, and otherwise a HapiError. After a
// failure its `out` is empty. A NULL where a value is needed is an error, not a crash.
//
// Ownership: whatever comes back as a HapiError, HapiVfs, HapiReader, HapiList or HapiBytes is
// yours. Pass it once to the `_free` function of its type, which also takes an empty one. No
// function keeps a pointer that you pass in.
//
// Threads: any number of threads may use one handle at once, but not while it is being freed.
//
// Text: strings are UTF-8 and end in a NUL. A list of strings ends in a NULL, and may be NULL.
// Paths in the game ignore ASCII case and take either separator.

#ifndef HAPI_H
#define HAPI_H

// cbindgen writes this file from the Rust source. Do not edit it.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The kind of an error. Later releases may add to these, and never renumber them.
typedef enum HapiCode {
  // There is no error.
  HAPI_CODE_OK = 0,
  // An argument is NULL, is not UTF-8, or is not one that the function takes.
  HAPI_CODE_INVALID_ARGUMENT = 1,
  // The game has no such file, folder, archive or definition.
  HAPI_CODE_NOT_FOUND = 2,
  // A file was asked for, and the path is a folder.
  HAPI_CODE_IS_A_FOLDER = 3,
  // The host refused, or a folder or file that was named is not on it.
  HAPI_CODE_IO = 4,
  // An archive's data is damaged.
  HAPI_CODE_DAMAGED = 5,
  // A file has changed on disk since the mount. Mount again.
  HAPI_CODE_CHANGED = 6,
  // The input is past a limit.
  HAPI_CODE_LIMIT = 7,
  // The report cannot be made for this game. The message says why.
  HAPI_CODE_NO_REPORT = 8,
  // A fault in the library itself.
  HAPI_CODE_INTERNAL = 9,
} HapiCode;

// Why a call failed.
typedef struct HapiError HapiError;

// One file, decoded only as far as it is read. Threads that share a reader take turns.
typedef struct HapiReader HapiReader;

// A mounted game folder. It is a snapshot of the names, and holds no file open.
typedef struct HapiVfs HapiVfs;

// Bytes that the library has allocated. Free them with `hapi_bytes_free`.
typedef struct HapiBytes {
  // The bytes. It is NULL only after a failure.
  uint8_t *data;
  // How many there are.
  size_t len;
  // The size of the allocation, which the library needs in order to free it.
  size_t capacity;
} HapiBytes;

// The copy of a file that the game reads. It needs no freeing.
typedef struct HapiFile {
  // Its decoded size in bytes.
  uint64_t size;
  // Its archive's file name, or `disk` if it is loose. The text lasts until the mount is freed.
  const char *source;
} HapiFile;

// One file of a list.
typedef struct HapiEntry {
  // Its path in the game. The text lasts until the list is freed.
  const char *path;
  // Its size and source.
  struct HapiFile file;
} HapiEntry;

// Files that the library has listed. Free them with `hapi_list_free`.
typedef struct HapiList {
  // The files. It is NULL only after a failure.
  struct HapiEntry *entries;
  // How many there are.
  size_t len;
} HapiList;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Frees the bytes, and leaves `bytes` empty.
void hapi_bytes_free(struct HapiBytes *bytes);

// The kind of an error. For NULL it is `HAPI_CODE_OK`.
enum HapiCode hapi_error_code(const struct HapiError *error);

// The cause of an error, for a user. The text lasts until the error is freed. For NULL it is empty.
const char *hapi_error_message(const struct HapiError *error);

// Frees an error.
void hapi_error_free(struct HapiError *error);

// Finds the copy of `path` that the game reads, without reading it.
struct HapiError *hapi_lookup(const struct HapiVfs *vfs, const char *path, struct HapiFile *out);

// Reads the file at `path` whole.
struct HapiError *hapi_read(const struct HapiVfs *vfs, const char *path, struct HapiBytes *out);

// Reads a text file whole, and turns its Windows-1252 into UTF-8. A NUL follows the last byte.
struct HapiError *hapi_read_text(const struct HapiVfs *vfs,
                                 const char *path,
                                 struct HapiBytes *out);

// Lists the files of `folder` in the order in which the game meets them, which decides between
// definitions. If `recursive`, each subfolder's files come where it stands. A folder that does not
// exist is empty.
struct HapiError *hapi_list(const struct HapiVfs *vfs,
                            const char *folder,
                            bool recursive,
                            struct HapiList *out);

// Frees the entries, and leaves `list` empty.
void hapi_list_free(struct HapiList *list);

// The library's version, such as `0.1.0`. The text is never freed.
const char *hapi_version(void);

// Mounts the game in `folder`. A bad archive does not fail this; the `archives` report lists it.
//
// Each of `options` is `key=value`. Those in the first two lines may be repeated.
//
// - `parent=FOLDER`, `disc=FOLDER`, `with=ARCHIVE|FOLDER|ZIP`, `without=NAME`
// - `limit=NAME=NUMBER`
// - `game=totala|takingdoms`, `order=overlay|newest`, `first-scan=true|false`
// - `profile=NAME`, `profile-toml=TEXT`, `language=NAME`
struct HapiError *hapi_mount(const char *folder, const char *const *options, struct HapiVfs **out);

// Tells whether any file was added, removed or changed since the mount. It lists the folders again.
struct HapiError *hapi_is_stale(const struct HapiVfs *vfs, bool *out);

// Frees a mount. Readers and bytes that came from it stay usable.
void hapi_vfs_free(struct HapiVfs *vfs);

// Starts to stream the file at `path`.
struct HapiError *hapi_open(const struct HapiVfs *vfs, const char *path, struct HapiReader **out);

// Reads the next `len` bytes into `buffer`, and puts their number in `out`. It is less than `len`
// only at the end of the file.
struct HapiError *hapi_reader_read(const struct HapiReader *reader,
                                   void *buffer,
                                   size_t len,
                                   size_t *out);

// Moves to `offset`, and then reads as `hapi_reader_read` does. No other thread comes in between.
struct HapiError *hapi_reader_read_at(const struct HapiReader *reader,
                                      uint64_t offset,
                                      void *buffer,
                                      size_t len,
                                      size_t *out);

// Frees a reader, which closes its file.
void hapi_reader_free(struct HapiReader *reader);

// Makes the report called `name`, as JSON with a NUL after its last byte.
//
// `archives`, `stats`, `conflicts`, `check` and `definitions` take no `arguments`, and are worked
// out once for each mount. `which` and `ls` take a path, and `find` a glob. `needs` and `used-by`
// take `unit`, `weapon`, `feature` or `map`, and then a name; `used-by` also takes `file` and a path.
// `grep` takes some text and a glob, which is `*` for every file. `manifest` is the text of a
// manifest file, and `fix` the plan of a fix; they take no `arguments`, and write nothing.
// The error for any other name lists them all.
struct HapiError *hapi_report(const struct HapiVfs *vfs,
                              const char *name,
                              const char *const *arguments,
                              struct HapiBytes *out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HAPI_H */
