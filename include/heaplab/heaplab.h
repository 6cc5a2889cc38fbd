/* HeapLab: a simulated managed heap for teaching garbage collection.
 *
 * heaplab_new, heaplab_exec_json and heaplab_free are enough for any host. Text is UTF-8.
 *
 * Ownership: a returned string belongs to the handle and is valid until the next call on that
 * handle. Never free one. Arguments are only read during the call.
 *
 * Threads: handles share nothing. Any thread may use a handle, one thread at a time.
 *
 * Failure: no function throws, aborts or prints. A call that is refused as a whole executes
 * nothing and answers a JSON object, {"error": "invalid request", "message": "..."}, with "line"
 * and "column" where the fault has a position.
 */
#ifndef HEAPLAB_HEAPLAB_H
#define HEAPLAB_HEAPLAB_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <stddef.h>
#include <stdint.h>

#define HEAPLAB_VERSION_MAJOR 0
#define HEAPLAB_VERSION_MINOR 1
#define HEAPLAB_VERSION_PATCH 0
#define HEAPLAB_VERSION "0.1.0"

#ifdef __GNUC__
#define HEAPLAB_API __attribute__((visibility("default")))
#else
#define HEAPLAB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct heaplab heaplab;

/* Makes an empty heap, to be released with heaplab_free. NULL only if the host is out of memory. */
HEAPLAB_API heaplab* heaplab_new(void);

/* Runs a JSON array of operations, such as [["alloc", 16], ["collect"]], and answers an array with
 * one result each. The heap lasts from call to call. Never returns NULL. */
HEAPLAB_API const char* heaplab_exec_json(heaplab* heap, const char* request);

/* Releases the heap and the last string it returned. NULL is harmless. */
HEAPLAB_API void heaplab_free(heaplab* heap);

/* The version of the loaded library, to compare with HEAPLAB_VERSION. The string is static. */
HEAPLAB_API const char* heaplab_version(void);

/* Runs the contents of a lab file, in text or JSON form, and answers
 * [{"line", "operation", "result", ...}, ...]. `text` needs no terminator. Never returns NULL. */
HEAPLAB_API const char* heaplab_exec_lab(heaplab* heap, const char* text, size_t length);

/* As heaplab_exec_lab, with options for this run alone: a JSON object, such as {"steps": 20} or
 * {"until_line": 7, "answer": "results"}, or NULL. ["help", "run"] lists them. */
HEAPLAB_API const char* heaplab_run_lab(heaplab* heap, const char* text, size_t length,
                                        const char* options);

/* Loads a snapshot into a fresh heap, and answers {"objects", "bytes"}. If it is refused, the heap
 * is still fresh. `format` is "v8", for a .heapsnapshot. After that, "v8-earlier" takes an earlier
 * snapshot of the same process, so that reports cover only what is new. Never returns NULL. */
HEAPLAB_API const char* heaplab_import(heaplab* heap, const char* format, const void* bytes,
                                       size_t length);

/* Caps what operations may use: {"objects": n, "work": n, "response_bytes": n}. A key left out
 * keeps its value and null lifts it. Answers "true". Never returns NULL. */
HEAPLAB_API const char* heaplab_set_quota(heaplab* heap, const char* json);

/* Has `report` called often during long work, on the calling thread, with `user` passed through.
 * A non-zero return cancels the request. A NULL `report` turns reporting off. */
HEAPLAB_API void heaplab_set_progress(heaplab* heap,
                                      int (*report)(void* user, uint64_t done, uint64_t total),
                                      void* user);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
