#include "measure/profile/symbols.h"

#include <string.h>
#include <unistd.h>

#include "base/assets.h"
#include "process/tool.h"

// The build names them as if the project lay there. headroom carries their text, so that an
// installed copy has it too. Under ccache the name may go by way of the build folder.
const char *project_path(const char *file) {
  const char *const top = "/headroom-source/";
  if (!starts_with(file, top)) {
    return NULL;
  }
  const char *path = file + strlen(top);
  while (strstr(path, "../") != NULL) {
    path = strstr(path, "../") + strlen("../");
  }
  return asset_text(path) != NULL ? path : NULL;
}

const char *source_text(const char *file) {
  return project_path(file) != NULL ? asset_text(project_path(file)) : read_text(file);
}

static bool is_users(const char *path, const char *own_folder) {
  const Words starts = WORDS("/usr/", "/opt/", "/lib/", "/nix/store/");
  const Words parts =
      WORDS("/include/c++/", "/lib/gcc/", "/lib/clang/", "/sysroot/", "/rustlib/", "/go/src/");
  return is_file(path) && access(path, R_OK) == 0 &&
         (lies_inside(absolute_path(path), own_folder) ||
          (!ANY(start, starts, starts_with(path, start)) &&
           !ANY(part, parts, strstr(path, part) != NULL)));
}

// A lambda that is all of a library's function, as in a std::function, comes under that one's name.
static const char *own_function(const char *full) {
  const char *const plain = plain_function(full);
  return starts_with(plain, "std::") && strstr(full, "{lambda") != NULL ? "operator()" : plain;
}

// Each file is read once.
static Words own_lines(Resolver *resolver, const char *path) {
  const ListedSource *const known = find_named(NAMED(resolver->files), path);
  if (known != NULL) {
    return known->lines;
  }
  ListedSource file = {.path = path};
  if ((*path == '/' && is_users(path, resolver->own_folder)) || project_path(path) != NULL) {
    file.whole = project_path(path) != NULL ? path : absolute_path(path);
    file.lines = split_lines(source_text(path));
  }
  APPEND(resolver->files, file);
  return file.lines;
}

const Site *own_site(Resolver *resolver, const char *path, uint64_t line, const char *function) {
  const Words lines = own_lines(resolver, path);
  if (line == 0 || line > lines.count) {
    return NULL;
  }
  const char *const whole = ((const ListedSource *)find_named(NAMED(resolver->files), path))->whole;
  FOR_EVERY(known, resolver->sites) {
    if (known->line == line && same_text(known->file, whole)) {
      return known;
    }
  }
  const Site *const site = NEW(Site, {.file = whole,
                                      .line = (uint32_t)line,
                                      .function = function,
                                      .text = trim(lines.items[line - 1])});
  APPEND(resolver->sites, site);
  return site;
}

// `place` is FILE:LINE, perhaps with a remark in brackets.
static const Site *site_at(Resolver *resolver, const char *function, const char *place) {
  const char *const colon = strrchr(place, ':');
  if (colon == NULL) {
    return NULL;
  }
  const char *path = copy_text(place, (size_t)(colon - place));
  if (is_of_a_commit(resolver->version) && lies_inside(path, resolver->version->top)) {
    path = format("%s%s", resolver->version->root, path + strlen(resolver->version->top));
  }
  return own_lines(resolver, path).count > 0
             ? own_site(resolver, path, strtoull(colon + 1, NULL, 10), own_function(function))
             : NULL;
}

static const char *run_on_lines(Words command, Words lines, Error *error) {
  const char *const input = scratch_path("lines");
  write_file(input, format("%s\n", join(lines, "\n")));
  return lines.count > 0 ? tool_run(&(Command){.words = command,
                                               .input = input,
                                               .environment = WORDS("DEBUGINFOD_URLS")},
                                    "binutils", error)
                         : "";
}

// For each address, a line with it, and then two for each function. When addr2line first meets an
// inlined lambda or static function of C++, it gives the name of the function that holds it. So
// each address is asked twice.
static Words look_up(const char *executable, Words numbers, Error *error) {
  const Words command = WORDS("addr2line", "-afiC", "-e", executable);
  Words said = split(run_on_lines(command, words_joined(numbers, numbers), error), "\n");
  for (size_t passed = 0; said.count > 0; said.items++, said.count--) {
    if (starts_with(said.items[0], "0x") && passed++ == numbers.count) {
      break;
    }
  }
  return said;
}

static int compare_addresses(const void *left, const void *right) {
  return strcmp(((const Address *)left)->word, ((const Address *)right)->word);
}

Addresses resolve_addresses(const char *executable, const char *own_folder, const Snapshot *version,
                            Words words, Error *error) {
  words_sort(words);
  Words unique = {0};
  FOR_EACH(word, words) {
    if (word == words.items || !same_text(word[-1], *word)) {
      APPEND(unique, *word);
    }
  }
  const Words numbers = FILTER(Words, word, unique, *word != '@');
  const Words names = FILTER(Words, word, unique, *word == '@');
  const Words said = look_up(executable, numbers, error);
  Resolver resolver = {.own_folder = own_folder, .version = version};
  Addresses addresses = {0};
  for (size_t i = 0; i < said.count; i++) {
    if (starts_with(said.items[i], "0x") && addresses.count < numbers.count) {
      APPEND(addresses, (Address){.word = numbers.items[addresses.count]});
    } else if (addresses.count > 0 && ++i < said.count) {
      APPEND(addresses.items[addresses.count - 1].frames,
             (Frame){.function = said.items[i - 1],
                     .site = site_at(&resolver, said.items[i - 1], said.items[i]),
                     .has_line = *said.items[i] == '/'});
    }
  }
  const Words demangled = split(run_on_lines(WORDS("c++filt"), names, error), "\n");
  for (size_t i = 0; i < SMALLER(names.count, demangled.count); i++) {
    APPEND(addresses,
           (Address){names.items[i],
                     {.items = NEW(Frame, {.function = demangled.items[i] + 1}), .count = 1}});
  }
  SORT(addresses, compare_addresses);
  return addresses;
}

Frames frames_at(Addresses addresses, const char *word) {
  const Address *const found = addresses.count > 0
                                   ? bsearch(&(Address){.word = word}, addresses.items,
                                             addresses.count, sizeof *found, compare_addresses)
                                   : NULL;
  return found != NULL ? found->frames : (Frames){0};
}

Sites sites_of(Frames frames) {
  Sites sites = {0};
  FOR_EACH(frame, frames) {
    if (frame->site != NULL) {
      APPEND(sites, frame->site);
    }
  }
  return sites;
}
