/* The `collect` workloads of heaplab_bench.cpp on Boehm's collector. Prints nanoseconds. */
#include <gc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { objects = 1000000, rounds = 5 };

struct node {
  struct node* left;
  struct node* right;
};

static struct node* volatile root;

static struct node* make_node(void) { return GC_MALLOC(sizeof(struct node)); }

static struct node* make_list(void) {
  struct node* head = make_node();
  struct node* tail = head;
  for (int i = 1; i < objects; ++i) tail = tail->left = make_node();
  return head;
}

static struct node* make_tree(int count) {
  if (count == 0) return NULL;
  struct node* node = make_node();
  node->left = make_tree((count - 1) / 2);
  node->right = make_tree(count - 1 - ((count - 1) / 2));
  return node;
}

static struct node* make_random_graph(void) {
  static struct node* nodes[objects];
  for (int i = 0; i < objects; ++i) {
    const long other = random() % (i + 1);
    nodes[i] = nodes[other];
    nodes[other] = make_node();
  }
  for (int i = 0; i < objects; ++i) {
    nodes[i]->left = nodes[(i + 1) % objects];
    nodes[i]->right = nodes[random() % objects];
  }
  struct node* first = nodes[0];
  GC_exclude_static_roots((void*)nodes, (void*)(nodes + objects));
  return first;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return ((double)time.tv_sec * 1e9) + (double)time.tv_nsec;
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  GC_set_all_interior_pointers(0); /* keeps a node at 16 bytes */
  GC_INIT();
  if (strcmp(argv[1], "list") == 0) root = make_list();
  if (strcmp(argv[1], "tree") == 0) root = make_tree(objects);
  if (strcmp(argv[1], "random") == 0) root = make_random_graph();
  if (root == NULL) return 2;

  GC_gcollect();
  const double start = now();
  for (int round = 0; round < rounds; ++round) GC_gcollect();
  printf("%f\n", (now() - start) / rounds / objects);
  return 0;
}
