#include "load/verifier/judges.h"

#include <string.h>

#include "load/library_checker/library_checker.h"
#include "load/package/hashes.h"
#include "load/verifier/environments.h"
#include "load/verifier/library.h"
#include "process/cache.h"

#define CLONE_SETTING "HEADROOM_LIBRARY_CHECKER"
#define CLONE_NAME "library-checker-problems"
#define CLONE_IN_LIBRARY COMPETITIVE_VERIFIER_FOLDER "/cache/" CLONE_NAME

static const char *chosen_clone;

void choose_clone(const char *folder) { chosen_clone = folder; }

// The value of a parameter, as in "?id=DSL_2_A&lang=jp"; or NULL.
static const char *parameter_of(const char *url, const char *start) {
  FOR_EVERY(part, split(url + strcspn(url, "?"), "?&#")) {
    if (starts_with(part, start) && part[strlen(start)] != '\0') {
      return part + strlen(start);
    }
  }
  return NULL;
}

static JudgeProblem problem_of_aoj(const char *url, const char *last_step) {
  const char *const room = strstr(url, "room.html#");
  if (room != NULL) {
    const Words steps = split(room + strlen("room.html"), "/");
    const char *const name = format("%s-%s", steps.items[0] + 1, steps.items[steps.count - 1]);
    return (JudgeProblem){.judge = "AOJ", .name = name, .url = url};
  }
  const char *const name = parameter_of(url, "id=") != NULL ? parameter_of(url, "id=") : last_step;
  return (JudgeProblem){
      .judge = "AOJ",
      .name = name,
      .url = format("http://judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=%s", name)};
}

JudgeProblem problem_at_url(const char *url) {
  const char *const scheme_end = strstr(url, "://");
  const char *const address = scheme_end != NULL ? scheme_end + strlen("://") : url;
  const Words steps = split(copy_text(address, strcspn(address, "?#")), "/");
  const char *const host = steps.count > 0 ? steps.items[0] : url;
  const char *const last = steps.count > 0 ? steps.items[steps.count - 1] : url;
  if (ends_with(host, "yosupo.jp")) {
    return (JudgeProblem){.judge = LIBRARY_CHECKER,
                          .name = last,
                          .url = format("https://judge.yosupo.jp/problem/%s", last)};
  }
  if (ends_with(host, "u-aizu.ac.jp")) {
    return problem_of_aoj(url, last);
  }
  const char *const plain = format("https://%s", join(steps, "/"));
  if (same_text(host, "yukicoder.me")) {
    return (JudgeProblem){.judge = "yukicoder", .name = last, .url = plain};
  }
  if (ends_with(host, "atcoder.jp")) {
    return (JudgeProblem){.judge = "AtCoder", .name = last, .url = plain};
  }
  return (JudgeProblem){.judge = host, .name = last, .url = url};
}

static bool is_clone(const char *folder) {
  FOR_EVERY(topic, list_folder(folder)) {
    const char *const path = path_join(folder, topic);
    if (*topic != '.' && ANY(name, list_folder(path), is_library_checker(path_join(path, name)))) {
      return true;
    }
  }
  return false;
}

const char *find_library_checker(const char *top, Error *error) {
  const char *const chosen = chosen_clone != NULL ? chosen_clone : setting_of(CLONE_SETTING);
  if (*chosen != '\0') {
    return is_clone(chosen)
               ? absolute_path(chosen)
               : set_error(error,
                           "%s names %s, which is no clone of Library Checker: it has no "
                           "TOPIC/PROBLEM/info.toml",
                           chosen_clone != NULL ? "--library-checker" : CLONE_SETTING, chosen);
  }
  Words places = WORDS(path_join(top, CLONE_IN_LIBRARY));
  if (cache_home() != NULL) { // verification-helper's
    APPEND(places, path_join(cache_home(), "online-judge-tools/" CLONE_NAME));
  }
  FOR_EVERY(place, places) {
    if (is_clone(place)) {
      return place;
    }
  }
  return NULL;
}

const char *folder_in_clone(const char *clone, const char *name) {
  FOR_EVERY(topic, list_folder(clone)) {
    const char *const folder = path_join(path_join(clone, topic), name);
    if (*topic != '.' && *name != '.' && is_library_checker(folder)) {
      return folder;
    }
  }
  return NULL;
}

const char *downloaded_tests(const char *top, Words urls) {
  FOR_EVERY(cache,
            WORDS(VERIFY_HELPER_FOLDER "/cache", COMPETITIVE_VERIFIER_FOLDER "/cache/problems")) {
    FOR_EVERY(url, urls) {
      const char *const folder = format("%s/%s/%s/test", top, cache, md5_of_text(url));
      if (ANY(name, list_folder(folder), ends_with(name, ".in"))) {
        return folder;
      }
    }
  }
  return NULL;
}

const char *how_to_get_tests(const char *judge, const char *top, const char *clone) {
  if (same_text(judge, LIBRARY_CHECKER) && clone != NULL) {
    return format("The clone lacks these problems, and may be old. Run: %s",
                  shell_command(WORDS("git", "-C", clone, "pull")));
  }
  if (same_text(judge, LIBRARY_CHECKER)) {
    return "Run 'git clone https://github.com/yosupo06/" CLONE_NAME
           " DIR', and give --library-checker DIR.";
  }
  const char *const command = is_folder(path_join(top, COMPETITIVE_VERIFIER_FOLDER))
                                  ? "'competitive-verifier oj-resolve >verify.json && "
                                    "competitive-verifier download --verify-json verify.json'"
                                  : "'oj-verify run'";
  return format("To download it, run %s%s.", command,
                same_text(judge, "yukicoder") ? " with YUKICODER_TOKEN set" : "");
}
