// A libFuzzer target: a results file is refused with a message, or else it loads, and what is saved
// of it loads too. Most changes to the bytes would only break the JSON, so values are changed.
#include <string.h>
#include <sys/mman.h>

#include "fuzz/target.h"
#include "random.h"
#include "report/results/results.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned int seed);

// Where a value lies: under a key of an object, or else at a place in an array.
typedef struct Place {
  json_t *owner;
  const char *key;
  size_t index;
  json_t *value;
} Place;

typedef LIST_OF(Place) Places;

static Places places_in(json_t *root) {
  Places places = {0};
  APPEND(places, (Place){.value = root});
  for (size_t i = 0; i < places.count; i++) {
    json_t *const owner = places.items[i].value;
    for (void *at = json_object_iter(owner); at != NULL; at = json_object_iter_next(owner, at)) {
      APPEND(places, (Place){.owner = owner,
                             .key = json_object_iter_key(at),
                             .value = json_object_iter_value(at)});
    }
    for (size_t j = 0; j < json_array_size(owner); j++) {
      APPEND(places, (Place){.owner = owner, .index = j, .value = json_array_get(owner, j)});
    }
  }
  return places;
}

static Place any_place(Places places, Random *random) {
  return places.items[random_between(random, 1, (uint32_t)places.count - 1)];
}

// An odd one, or one from elsewhere in the file: if it can, from under the same key.
static json_t *other_value(Places places, Place place, Random *random) {
  const Words odd =
      split_blanks("null true 0 -1 1 0.5 1e-300 1e300 4294967295 \"\" [] {} [0] [{}]");
  if (random_between(random, 0, 1) == 0) {
    return json_loads(odd.items[random_next(random) % odd.count], JSON_DECODE_ANY, NULL);
  }
  Place other = any_place(places, random);
  for (size_t tries = 0; tries < 100 && !same_text(other.key, place.key); tries++) {
    other = any_place(places, random);
  }
  return json_deep_copy(other.value);
}

static void change_one(Places places, Random *random) {
  const Place place = any_place(places, random);
  const bool removes = random_between(random, 0, 3) == 0;
  if (removes && place.key != NULL) {
    json_object_del(place.owner, format("%s", place.key));
  } else if (removes) {
    json_array_remove(place.owner, place.index);
  } else if (place.key != NULL) {
    json_object_set_new(place.owner, place.key, other_value(places, place, random));
  } else {
    json_array_set_new(place.owner, place.index, other_value(places, place, random));
  }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned int seed) {
  Arena temporary;
  arena_begin(&temporary);
  json_t *const root = json_loadb((const char *)data, size, 0, NULL);
  const Places places = places_in(root);
  if (places.count > 1) {
    change_one(places, &(Random){seed});
    char *const text = require_memory(json_dumps(root, JSON_COMPACT));
    if (strlen(text) <= room) {
      size = strlen(text);
      memcpy(data, text, size);
    }
    free(text);
  }
  json_decref(root);
  arena_end(&temporary);
  return size;
}

static Results load_text(const char *text, Error *error) {
  static int file = -1;
  if (file < 0) {
    file = memfd_create("results", MFD_CLOEXEC);
  }
  write_file(descriptor_path(file), text);
  return results_load(descriptor_path(file), error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Arena temporary;
  arena_begin(&temporary);
  Error error = {0};
  const Results results = load_text(copy_text((const char *)data, size), &error);
  if (!has_error(&error)) {
    results_to_csv(&results);
    load_text(results_to_json(&results), &error);
    if (has_error(&error)) {
      fprintf(stderr, "it loads, but not once it is saved again: %s\n", error.message);
      abort();
    }
  }
  arena_end(&temporary);
  return 0;
}
