/* A course tool that loads HeapLab while it runs, and so needs no part of it to build.
 *
 *   loading_tool libheaplab.so.0 '[["alloc", 8], ["collect"]]'
 */
#include <dlfcn.h>
#include <stdio.h>

typedef struct heaplab heaplab;

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("usage: loading_tool LIBRARY REQUEST\n", stderr);
    return 2;
  }
  void* library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
  if (library == NULL) {
    fprintf(stderr, "%s\n", dlerror());
    return 2;
  }

  heaplab* (*new_heap)(void) = NULL;
  const char* (*exec_json)(heaplab*, const char*) = NULL;
  void (*free_heap)(heaplab*) = NULL;
  /* ISO C has no cast from data pointers to function pointers; POSIX blesses this form. */
  *(void**)&new_heap = dlsym(library, "heaplab_new");
  *(void**)&exec_json = dlsym(library, "heaplab_exec_json");
  *(void**)&free_heap = dlsym(library, "heaplab_free");
  if (new_heap == NULL || exec_json == NULL || free_heap == NULL) {
    fprintf(stderr, "%s is not HeapLab\n", argv[1]);
    return 2;
  }

  heaplab* heap = new_heap();
  puts(exec_json(heap, argv[2]));
  free_heap(heap);
  return dlclose(library);
}
