#!/bin/sh
# Programs that misbehave are stopped, cleaned up after and given the right verdict.
. "$(dirname "$0")/harness.sh"

if [ "$SANITIZED" = 1 ]; then # see tests/CMakeLists.txt
  cp -R "$BIN" "$SCRATCH/bin"
  cp "$BIN/../tests/headroom-launch" "$SCRATCH/bin"
  PATH="$SCRATCH/bin:$PATH"
fi

judge() { within 0.05 200000 headroom judge profit "$@"; }
program() {
  printf '#include <%s.h>\n' signal stdio stdlib string unistd >"$1"
  printf 'int main(void) { %s }\n' "$2" >>"$1"
}
require_gone() {
  [ -s "$1" ] || fail "no process wrote $1"
  ! kill -0 "$(cat "$1")" 2>/dev/null || fail "process $(cat "$1") was left running"
}
printf '4\n1\n5\n3\n6\n' >example.in

program loops.c 'signal(SIGPROF, SIG_IGN); signal(SIGTERM, SIG_IGN); for (volatile int i;; i = 0) {}'
exits 1 judge loops.c
printed '^TLE on example'
printed 'endless loop'

program waits.c 'int ends[2]; char byte; return pipe(ends) + (int)read(ends[0], &byte, 1);'
exits 1 judge waits.c
printed '^TLE on example.*on the clock'
printed '^Cause: waiting'

program floods.c 'for (;;) { puts("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20"); }'
exits 1 judge floods.c --time-limit 5
printed '^WA on example'
printed '^Hint: It floods its output'

# The memory is eaten by a script's child, and it would go on to 2 GiB.
program eats.c 'for (int i = 0; i < 2048; i++) { memset(malloc(1 << 20), 1, 1 << 20); }'
cc -O0 -w eats.c -o eats
printf '#!/bin/sh\n"%s/eats"\necho 2\n' "$PWD" >eats.sh
exits 1 judge eats.sh --time-limit 20 --memory-limit 20000 --json
printed '^  "verdict": "MLE"'
printed '^  "peak_kib": [0-9]{6},'

# A child that leaves the process group, and a folder that is locked against removal.
cat >litters.sh <<END
#!/bin/sh
setsid sleep 600 &
echo \$! >"$PWD/child"
mkdir -p locked/inner && chmod 0 locked
echo 2
END
exits 0 judge litters.sh --time-limit 2 --input example.in
require_gone child

# A program that empties its input harms no copy but its own.
printf '#!/bin/sh\n: >profit.in\necho 2\n' >empties.sh
exits 0 judge empties.sh --time-limit 2 --input example.in
holds example.in '^6$'

# An interrupt ends the program too. A shell's background job ignores SIGINT, so this is SIGTERM.
printf '#!/bin/sh\necho $$ >"%s/sleeper"\nexec sleep 600\n' "$PWD" >sleeps.sh
headroom judge profit sleeps.sh --time-limit 100 >"$OUT" 2>"$ERR" &
judging=$!
while [ ! -s sleeper ] && kill -0 "$judging"; do sleep 0.05; done
kill -TERM "$judging"
status=0
wait "$judging" || status=$?
[ "$status" -eq 143 ] || fail "exit status $status after an interrupt"
complained 'interrupted'
require_gone sleeper
left_no_scratch
