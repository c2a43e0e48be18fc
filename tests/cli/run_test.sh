#!/bin/sh
# ./run names what is missing, and installs nothing unasked for a user who is not root.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

exits 2 "$ROOT/run" frobnicate
complained 'usage'

mkdir tools
for tool in cat dirname env mktemp rm tail tee sh cc c++ make cmake pkg-config git gnuplot valgrind; do
  printf '#!/bin/sh\nexec %s "$@"\n' "$(command -v $tool || echo true)" >tools/$tool
done
printf '#!/bin/sh\necho 1000\n' >tools/id
printf '#!/bin/sh\nunset DEBIAN_FRONTEND\nexec "$@"\n' >tools/sudo
printf '#!/bin/sh\necho "$*" >>"%s/asked"\necho "$''DEBIAN_FRONTEND" >>"%s/frontend"\n[ "$''1" = update ]\n' "$PWD" "$PWD" >tools/apt-get
chmod +x tools/*

exits 2 env PATH="$PWD/tools" "$ROOT/run" bench </dev/null
complained 'sudo apt-get install .* hyperfine$'
[ ! -e asked ] || fail 'it installed without being asked to'

exits 2 env PATH="$PWD/tools" "$ROOT/run" --yes bench </dev/null
holds asked '^install .* hyperfine$'
complained 'this failed'
holds frontend '^noninteractive$'
lacks frontend '^$'
