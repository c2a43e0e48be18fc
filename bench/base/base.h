// All of the lowest layer, for the layers over it.
#ifndef HEADROOM_BASE_H
#define HEADROOM_BASE_H

#include "base/assets.h"
#include "base/cleanup.h"
#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/output.h"
#include "base/progress.h"
#include "base/shard.h"
#include "base/table.h"
#include "base/typed.h"
#include "base/units.h"

#endif
