/* Times a file of requests through the C ABI, for wide.py. */
#include <heaplab/heaplab.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? fopen(argv[1], "r") : NULL;
  char* line = NULL;
  size_t room = 0;
  if (file == NULL || getline(&line, &room, file) < 0) return 2;
  heaplab* heap = heaplab_new();
  heaplab_exec_json(heap, line);

  const clock_t start = clock();
  while (getline(&line, &room, file) >= 0) {
    if (line[0] == '\n') {
      heaplab_free(heap);
      heap = heaplab_new();
    } else if (heaplab_exec_json(heap, line)[0] != '[') {
      return 1;
    }
  }
  printf("%f\n", 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
  return 0;
}
