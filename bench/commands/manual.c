// Run by the build: writes the man page and the shells' completions from the table of commands.
#include <string.h>

#include "commands/cli/invocation.h"
#include "load/builtin/builtin.h"

static const char *problem_names(const char *separator) {
  const Tasks tasks = builtin_tasks(NULL, NULL);
  return join(names_of(NAMED(tasks)), separator);
}

static const char *roff(const char *text) {
  return replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

static void write_man_page(FILE *page, Subcommands all) {
  fprintf(
      page,
      ".TH HEADROOM 1 \"\" \"headroom " HEADROOM_VERSION "\"\n.SH NAME\nheadroom \\- %s\n"
      ".SH SYNOPSIS\n.B headroom\n.I COMMAND\n.RI [ ARGUMENT ...]\n.SH DESCRIPTION\n"
      "A\n.I PROBLEM\nis %s, or a folder or a zip of your own. Time is user + system CPU time, and "
      "memory is the peak resident set. Solutions, generators and checkers run as you.\n.SH "
      "COMMANDS\n",
      roff(PURPOSE), problem_names(", "));
  FOR_EACH(subcommand, all) {
    fprintf(page, ".SS \"%s\"\n%s.\n",
            roff(trim(format("%s %s", subcommand->name, subcommand->operands))),
            roff(subcommand->summary));
    FOR_EACH(option, options_of(subcommand)) {
      fprintf(page, ".TP\n\\fB\\-\\-%s\\fR%s\n%s\n", roff(option->name),
              option->argument != NULL ? format(" \\fI%s\\fR", option->argument) : "",
              roff(option->help));
    }
    fprintf(page, ".PP\nExample:\n.B %s\n", roff(subcommand->example));
  }
  fputs(
      ".SH EXIT STATUS\n.TP\n0\nFine.\n.TP\n1\nWhat was checked failed.\n.TP\n2\nBad usage, "
      "input or "
      "set\\-up.\n.TP\n3\nUndecided: too close to call, or not all was checked.\n.SH ENVIRONMENT\n"
      ".TP\n.B HEADROOM_CPU\nbaseline, avx2 or avx512: caps the instruction set.\n"
      ".TP\n.B HEADROOM_LIBRARY_CHECKER\nA clone of Library Checker, for a library's tests.\n"
      ".TP\n.B HEADROOM_TEST_CACHE\nThe most that generated tests take in the cache (default 4G).\n"
      ".TP\n.B NO_COLOR\nTurns colour off.\n.TP\n.B TMPDIR\nWhere scratch files go.\n"
      ".TP\n.B XDG_CACHE_HOME\nBuilds and remembered runs are kept in its folder headroom.\n"
      ".SH SEE ALSO\nThe manual, in share/doc/headroom of the same prefix.\n",
      page);
}

static const char *first_operands(const Subcommand *subcommand) {
  return strstr(subcommand->operands, "PROBLEM") != NULL ? problem_names(" ") : "";
}

static void write_bash(FILE *script, Subcommands all) {
  fprintf(script, "_headroom() {\n  local current=${COMP_WORDS[COMP_CWORD]} options= problems=\n"
                  "  case ${COMP_WORDS[1]} in\n");
  FOR_EACH(subcommand, all) {
    fprintf(script, "  %s) problems='%s' options='--help", subcommand->name,
            first_operands(subcommand));
    FOR_EACH(option, options_of(subcommand)) {
      fprintf(script, " --%s", option->name);
    }
    fputs("' ;;\n", script);
  }
  fprintf(script,
          "  esac\n  local words=\n  if ((COMP_CWORD == 1)); then words='%s --help --version'\n"
          "  elif [[ $current == -* ]]; then words=$options\n"
          "  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --problem ]]; then words='%s'\n"
          "  elif ((COMP_CWORD == 2)); then words=$problems\n  fi\n"
          "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n}\n"
          "complete -o default -F _headroom headroom\n",
          join(names_of(NAMED(all)), " "), problem_names(" "));
}

static void write_zsh(FILE *script, Subcommands all) {
  fputs("#compdef headroom\nif (( CURRENT == 2 )); then\n  local -a subcommands=(\n", script);
  FOR_EACH(subcommand, all) {
    fprintf(script, "    %s\n",
            shell_quote(format("%s:%s", subcommand->name, subcommand->summary)));
  }
  fputs("  )\n  _describe command subcommands\n  return\nfi\nshift words\n(( CURRENT-- ))\ncase "
        "$words[1] in\n",
        script);
  FOR_EACH(subcommand, all) {
    fprintf(script, "%s) _arguments", subcommand->name);
    FOR_EACH(option, options_of(subcommand)) {
      fprintf(script, " \\\n  %s",
              shell_quote(format("*--%s[%s]%s", option->name, option->help,
                                 option->argument != NULL ? ":value:_files" : "")));
    }
    fprintf(script, " \\\n  '1: :{compadd %s; _files}' '*: :_files' ;;\n",
            first_operands(subcommand));
  }
  fputs("esac\n", script);
}

static void write_fish(FILE *script, Subcommands all) {
  FOR_EACH(subcommand, all) {
    const char *const within =
        format("complete -c headroom -n '__fish_seen_subcommand_from %s'", subcommand->name);
    fprintf(script, "complete -c headroom -f -n __fish_use_subcommand -a %s -d %s\n%s -a '%s'\n",
            subcommand->name, shell_quote(subcommand->summary), within, first_operands(subcommand));
    FOR_EACH(option, options_of(subcommand)) {
      fprintf(script, "%s -l %s%s -d %s\n", within, option->name,
              option->argument != NULL ? " -r" : "", shell_quote(option->help));
    }
  }
}

int main(void) {
  static const struct {
    const char *name;
    void (*write)(FILE *stream, Subcommands all);
  } files[] = {{"headroom.1", write_man_page},
               {"headroom.bash", write_bash},
               {"_headroom", write_zsh},
               {"headroom.fish", write_fish}};
  for (size_t i = 0; i < COUNT_OF(files); i++) {
    FILE *const stream = create_file(files[i].name);
    files[i].write(stream, all_subcommands());
    finish_file(stream, files[i].name);
  }
  return EXIT_FINE;
}
