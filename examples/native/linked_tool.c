/* A course tool that links to HeapLab, runs a lab, and then asks about the same heap. */
#include <heaplab/heaplab.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  const char* lab =
      "alloc 16 as Kept\n"
      "alloc 16 as Lost\n"
      "set_global root Kept\n"
      "collect => [Lost]\n";
  if (strcmp(heaplab_version(), HEAPLAB_VERSION) != 0) return 1;

  heaplab* heap = heaplab_new();
  if (heap == NULL) return 1;
  puts(heaplab_exec_lab(heap, lab, strlen(lab)));
  puts(heaplab_exec_json(heap, "[[\"live\"]]"));
  heaplab_free(heap);
  return 0;
}
