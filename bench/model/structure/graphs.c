// Pairs as the edges of a tree or a graph, and lists of parents. Here vertices count from 0.
#include <math.h>

#include "model/structure/transforms.h"

typedef enum TreeShape {
  TREE_PATH,
  TREE_STAR,
  TREE_BINARY,
  TREE_CATERPILLAR,
  TREE_BROOM,
  TREE_SPIDER,
  TREE_BINOMIAL,
  TREE_DEEP,
  TREE_RANDOM,
  SHAPE_BITS = 15,
  RELABELLED = 16, // at random, but for the first vertex and the last
  CHILD_FIRST = 32,
  MIRRORED = 64, // the last vertex is the root
} TreeShape;

enum { LADDER_WIDTH = 10, DEEP_REACH = 8 };

static int64_t parent_of(int64_t shape, int64_t vertex, int64_t vertices, Random *random) {
  const int64_t root_of_size = (int64_t)sqrt((double)vertices);
  switch ((TreeShape)(shape & SHAPE_BITS)) {
  case TREE_PATH:
    return vertex - 1;
  case TREE_STAR:
    return 0;
  case TREE_BINARY:
    return (vertex - 1) / 2;
  case TREE_CATERPILLAR:
    return (vertex - 1) / 2 * 2;
  case TREE_BROOM:
    return SMALLER(vertex - 1, vertices / 2);
  case TREE_SPIDER:
    return LARGER(vertex - root_of_size, 0);
  case TREE_BINOMIAL:
    return vertex & (vertex - 1);
  case TREE_DEEP:
    return random_in(random, LARGER(vertex - DEEP_REACH, 0), vertex - 1);
  default:
    return random_in(random, 0, vertex - 1);
  }
}

// Fills a pair of columns with edges, none a loop and none twice. The column after them may hold
// their weights.
typedef struct Graph {
  Column *first;
  Column *weights;
  int64_t vertices; // that are used: no more than the edges can connect
  size_t edges;
  PairSet seen;
} Graph;

Column *weights_of(const InputSection *section, const Column *first) {
  const size_t place = (size_t)(first - section->columns.items) + 2;
  Column *const next = place < section->columns.count ? &section->columns.items[place] : NULL;
  return next != NULL && next->notation == NOTATION_NUMBERS && next->kind == first->kind ? next
                                                                                         : NULL;
}

static Graph new_graph(const EditTarget *target) {
  Column *const first = target->column;
  return (Graph){.first = first,
                 .weights = target->section != NULL ? weights_of(target->section, first) : NULL,
                 .vertices = SMALLER(first->high - first->low, (int64_t)first->values.count) + 1,
                 .seen = new_pair_set(first->values.count)};
}

static bool is_full(const Graph *graph) { return graph->edges == graph->first->values.count; }

static bool add_edge(Graph *graph, int64_t from, int64_t to) {
  if (is_full(graph) || from == to || to >= graph->vertices || !add_pair(graph->seen, from, to)) {
    return false;
  }
  graph->first->values.items[graph->edges] = from;
  graph->first[1].values.items[graph->edges++] = to;
  return true;
}

static void add_weighted_edge(Graph *graph, int64_t from, int64_t to, int64_t weight) {
  Column *const weights = graph->weights;
  if (add_edge(graph, from, to) && weights != NULL) {
    weights->values.items[graph->edges - 1] = LARGER(weights->low, SMALLER(weight, weights->high));
  }
}

// The edges that are left join vertices with near numbers, which keeps long paths long. If a graph
// has no room for them, they repeat.
static void finish_graph(Graph *graph, int64_t shape, int64_t spare_weight, Random *random) {
  for (int64_t gap = 1; gap < graph->vertices && !is_full(graph); gap++) {
    for (int64_t from = graph->vertices - 1 - gap; from >= 0; from--) {
      if (spare_weight != 0) {
        add_weighted_edge(graph, from, from + gap, spare_weight);
      } else {
        add_edge(graph, from, from + gap);
      }
    }
  }
  Column *const first = graph->first;
  const Numbers labels = new_numbers((size_t)graph->vertices);
  for (int64_t i = 0; i < graph->vertices; i++) {
    labels.items[(shape & MIRRORED) != 0 ? graph->vertices - 1 - i : i] =
        i + 1 < graph->vertices ? first->low + i : first->high;
  }
  if ((shape & RELABELLED) != 0 && labels.count > 2) {
    shuffle_numbers((Numbers){.items = labels.items + 1, .count = labels.count - 2}, random);
  }
  const bool swapped = (shape & CHILD_FIRST) != 0;
  for (size_t i = first->values.count; i-- > 0;) {
    const size_t edge = graph->edges > 0 ? i % graph->edges : i;
    const int64_t ends[] = {first->values.items[edge], first[1].values.items[edge]};
    first->values.items[i] = labels.items[graph->edges > 0 ? ends[swapped] : 0];
    first[1].values.items[i] = labels.items[graph->edges > 0 ? ends[!swapped] : 0];
  }
}

// A list that includes the root keeps what stands for its missing parent.
static void fill_parents(const EditTarget *target) {
  const Column *const column = target->column;
  const bool has_root = (int64_t)column->values.count == column->high - column->bound.offset;
  const int64_t origin = has_root ? SMALLER(column->low + 1, 1) : column->low;
  const int64_t vertices = (int64_t)column->values.count + !has_root;
  column->values.items[0] = column->low;
  for (int64_t vertex = 1; vertex < vertices; vertex++) {
    column->values.items[vertex - !has_root] =
        origin + parent_of(target->argument, vertex, vertices, target->random);
  }
}

static void fill_tree(const EditTarget *target) {
  if (target->column->role == ROLE_PARENTS) {
    fill_parents(target);
    return;
  }
  Graph graph = new_graph(target);
  for (int64_t vertex = 1; vertex < graph.vertices; vertex++) {
    add_edge(&graph, parent_of(target->argument, vertex, graph.vertices, target->random), vertex);
  }
  const bool is_random = (target->argument & SHAPE_BITS) == TREE_RANDOM;
  for (size_t tries = 0; is_random && !is_full(&graph) && tries < 4 * target->values.count;
       tries++) {
    const int64_t to = random_in(target->random, 0, graph.vertices - 1);
    add_edge(&graph, random_in(target->random, 0, to), to);
  }
  finish_graph(&graph, target->argument, 0, target->random);
}

// Each layer of two vertices is joined to the next, so the number of paths doubles at each.
static void fill_layers(const EditTarget *target) {
  Graph graph = new_graph(target);
  const int64_t spare = (int64_t)target->values.count - (graph.vertices - 1);
  for (int64_t vertex = 1; vertex < graph.vertices; vertex++) {
    const int64_t layer_start = (vertex - 1) / 2 * 2;
    add_edge(&graph, layer_start, vertex);
    if (layer_start > 0 && vertex - 3 < spare) {
      add_edge(&graph, layer_start - 1, vertex);
    }
  }
  finish_graph(&graph, 0, 0, target->random);
}

// Cheap edges across, and dear random ones along. A queue then improves each distance many times.
static void fill_narrow_grid(const EditTarget *target) {
  Graph graph = new_graph(target);
  const int64_t dearest = graph.weights != NULL ? graph.weights->high : 1;
  int64_t spare = (int64_t)target->values.count - (graph.vertices - 1);
  for (int64_t vertex = 1; vertex < graph.vertices; vertex++) {
    const bool has_across = vertex % LADDER_WIDTH != 0;
    if (has_across) {
      add_weighted_edge(&graph, vertex - 1, vertex, 1);
    }
    if (vertex >= LADDER_WIDTH && (!has_across || spare-- > 0)) {
      add_weighted_edge(&graph, vertex - LADDER_WIDTH, vertex,
                        random_in(target->random, 1, dearest));
    }
  }
  finish_graph(&graph, target->argument, dearest, target->random);
}

// Each of many vertices shortens the way to one hub, which has many edges of its own.
static void fill_hub(const EditTarget *target) {
  Graph graph = new_graph(target);
  const int64_t dearest = graph.weights != NULL ? graph.weights->high : 1;
  const int64_t spare = (int64_t)target->values.count - (graph.vertices - 1);
  const int64_t hub = SMALLER(SMALLER(graph.vertices / 2, LARGER(spare, 0) + 2), dearest / 2 + 2);
  for (int64_t vertex = 1; vertex < hub; vertex++) {
    add_weighted_edge(&graph, target->argument != 0 ? vertex - 1 : 0, vertex,
                      target->argument != 0 ? 1 : vertex);
    add_weighted_edge(&graph, vertex, hub, 2 * (hub - vertex));
  }
  for (int64_t vertex = hub + 1; vertex < graph.vertices; vertex++) {
    add_weighted_edge(&graph, hub, vertex, dearest);
  }
  finish_graph(&graph, 0, dearest, target->random);
}

static void fill_clique(const EditTarget *target) {
  Graph graph = new_graph(target);
  int64_t spare = (int64_t)target->values.count - (graph.vertices - 1);
  for (int64_t vertex = 1; vertex < graph.vertices; vertex++) {
    add_edge(&graph, vertex - 1, vertex);
    for (int64_t other = 0; other + 1 < vertex && spare > 0; other++, spare--) {
      add_edge(&graph, other, vertex);
    }
  }
  finish_graph(&graph, 0, 0, target->random);
}

// Ranges that happen to look like a simple graph are drawn as one, which does no harm.
void redraw_structure(Column *column, Random *random) {
  if (column->values.count > 0 && (column->role != ROLE_PAIRS || column->simple_graph)) {
    fill_tree(&(EditTarget){.column = column,
                            .values = column->values,
                            .argument = TREE_RANDOM | RELABELLED,
                            .random = random});
  }
  if (starts_pairs(column)) {
    keep_pair_order(column);
  }
}

enum { ON_TREES = ON_EDGES | ON_PARENTS };

static const Transform transforms[] = {
    {.result = "as a path",
     .apply = fill_tree,
     .scope = ON_TREES,
     .rank = 1,
     .argument = TREE_PATH,
     .extreme = 1},
    {.result = "as a star",
     .apply = fill_tree,
     .scope = ON_TREES,
     .rank = 1,
     .argument = TREE_STAR,
     .extreme = 1},
    {.result = "as a path, with each pair reversed",
     .apply = fill_tree,
     .scope = ON_EDGES,
     .rank = 2,
     .argument = TREE_PATH | CHILD_FIRST},
    {.result = "as a star, with each pair reversed",
     .apply = fill_tree,
     .scope = ON_EDGES,
     .rank = 2,
     .argument = TREE_STAR | CHILD_FIRST},
    {.result = "as a path with random labels",
     .apply = fill_tree,
     .scope = ON_EDGES,
     .rank = 2,
     .argument = TREE_PATH | RELABELLED},
    {.result = "as a path with a leaf at each vertex",
     .apply = fill_tree,
     .scope = ON_TREES,
     .rank = 2,
     .argument = TREE_CATERPILLAR},
    {.result = "as a path that ends in a star",
     .apply = fill_tree,
     .scope = ON_TREES,
     .rank = 2,
     .argument = TREE_BROOM},
    {.result = "as layers with very many paths",
     .apply = fill_layers,
     .scope = ON_GRAPH,
     .rank = 2},
    {.result = "as a narrow grid with uneven weights",
     .apply = fill_narrow_grid,
     .scope = ON_GRAPH,
     .rank = 2,
     .argument = RELABELLED},
    {.result = "as many ever shorter ways to one hub",
     .apply = fill_hub,
     .scope = ON_GRAPH,
     .rank = 2,
     .argument = 0},
    {.result = "as a path with ever shorter ways to one hub",
     .apply = fill_hub,
     .scope = ON_WEIGHTED,
     .rank = 1,
     .argument = 1},
    {.result = "as a binary tree",
     .apply = fill_tree,
     .scope = ON_TREES,
     .rank = 3,
     .argument = TREE_BINARY},
    {.result = "as a path from the last vertex",
     .apply = fill_tree,
     .scope = ON_EDGES,
     .rank = 3,
     .argument = TREE_PATH | MIRRORED},
    {.result = "as a star around the last vertex",
     .apply = fill_tree,
     .scope = ON_EDGES,
     .rank = 3,
     .argument = TREE_STAR | MIRRORED},
    {.result = "as a clique with a tail", .apply = fill_clique, .scope = ON_GRAPH, .rank = 3},
    {.result = "as a deep random tree",
     .apply = fill_tree,
     .scope = ON_TREES,
     .rank = 3,
     .argument = TREE_DEEP | RELABELLED},
    {.result = "as many long paths from one vertex",
     .apply = fill_tree,
     .scope = ON_TREES,
     .rank = 4,
     .argument = TREE_SPIDER},
    {.result = "as a binomial tree",
     .apply = fill_tree,
     .scope = ON_TREES,
     .rank = 4,
     .argument = TREE_BINOMIAL},
    {.result = "connected at random",
     .apply = fill_tree,
     .scope = ON_TREES,
     .rank = 4,
     .argument = TREE_RANDOM | RELABELLED},
};

const Transforms graph_transforms = {.items = transforms, .count = COUNT_OF(transforms)};
