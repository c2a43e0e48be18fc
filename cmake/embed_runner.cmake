# Run as a script: writes OUTPUT, a C file with the bytes of the kernel runner's LIBRARY and SHIM.
set(text "#include \"load/language/kernel_build.h\"\n")
foreach(part LIBRARY SHIM)
  file(READ "${${part}}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(TOLOWER ${part} name)
  string(APPEND text "static const unsigned char ${name}[] = {${bytes}};\n"
    "const EmbeddedFile runner_${name} = {${name}, sizeof ${name}};\n")
endforeach()
file(WRITE "${OUTPUT}" "${text}")
