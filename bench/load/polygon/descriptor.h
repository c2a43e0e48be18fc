// Inside the reader of Polygon packages.
#ifndef HEADROOM_DESCRIPTOR_H
#define HEADROOM_DESCRIPTOR_H

#include <libxml/xpath.h>

#include "load/package/contents.h"

#define DESCRIPTOR "problem.xml"

typedef struct Descriptor {
  Contents *contents;
  xmlXPathContext *paths;
  xmlNode *problem;
  Words includes;
} Descriptor;

typedef LIST_OF(xmlNode *) Elements;

Elements xml_elements(const Descriptor *xml, xmlNode *from, const char *path);

// "" where there is none. With its line, for a refusal.
const Setting *xml_value(const Descriptor *xml, xmlNode *from, const char *path);

// Refuses one that leads out of the package.
const char *polygon_path(const Setting *setting);

// The program in an element's <source>. `asset` is "solution", say: resources may be linked to it.
Origin polygon_origin(const Descriptor *xml, xmlNode *owner, const char *asset);
Program *polygon_helper(const Descriptor *xml, xmlNode *owner, const char *asset);

// The name of the subtask for a group of a test set or, for "", for the whole set.
const char *polygon_subtask_name(const char *set, const char *group);

// Of a test set. It may leave out a limit that `usual` has.
Limits polygon_limits(const Descriptor *xml, xmlNode *set, Limits usual);

// The validators must be read first.
void read_polygon_tests(const Descriptor *xml);
void read_polygon_solutions(const Descriptor *xml);

#endif
