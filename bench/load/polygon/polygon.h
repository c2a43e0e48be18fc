// A Polygon package.
#ifndef HEADROOM_POLYGON_H
#define HEADROOM_POLYGON_H

#include "load/package/contents.h"

void read_polygon(Contents *contents);

#endif
