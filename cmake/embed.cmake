# Run as a script: writes OUTPUT, a C table of the files listed in LIST, which are relative to ROOT.
file(STRINGS "${LIST}" paths)
set(arrays "")
set(rows "")
foreach(path IN LISTS paths)
  file(READ "${ROOT}/${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(MAKE_C_IDENTIFIER "${path}" name)
  string(APPEND arrays "static const unsigned char ${name}[] = {${bytes}0};\n")
  string(APPEND rows "  {\"${path}\", (const char *)${name}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"base/assets.h\"\n${arrays}static const Asset rows[] = {\n${rows}};
const Assets assets = {.items = rows, .count = COUNT_OF(rows)};\n")
