#include "commands/options.h"

Rules option_rules(const Invocation *invocation) {
  return rules_of(option_limits(invocation, JUDGE_LIMITS), option_positive(invocation, "speed", 1));
}

Toolchain option_toolchain(const Invocation *invocation) {
  return (Toolchain){option_text(invocation, "compiler", NULL),
                     option_text(invocation, "flags", NULL)};
}

Words judging_arguments(const Invocation *invocation) {
  static const Option options[] = {JUDGING_OPTIONS};
  Words words = {0};
  for (size_t i = 0; i < COUNT_OF(options); i++) {
    if (option_given(invocation, options[i].name)) {
      APPEND(words, format("--%s", options[i].name));
      APPEND(words, option_text(invocation, options[i].name, NULL));
    }
  }
  return words;
}
