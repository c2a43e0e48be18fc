#include "process/executable.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// False if the file ends too soon.
static bool read_at(Executable executable, uint64_t offset, void *into, size_t size) {
  if (offset > executable.size || size > executable.size - offset) {
    return false;
  }
  memcpy(into, executable.bytes + offset, size);
  return true;
}

Executable executable_open(const char *path) {
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) {
    return (Executable){0};
  }
  const size_t size = (size_t)lseek(file, 0, SEEK_END);
  const void *const bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (bytes == MAP_FAILED) {
    return (Executable){0};
  }
  const Executable executable = {.bytes = bytes, .size = size};
  if (size >= sizeof(Elf64_Ehdr) && memcmp(bytes, ELFMAG, SELFMAG) == 0) {
    return executable;
  }
  executable_close(executable);
  return (Executable){0};
}

void executable_close(Executable executable) {
  if (executable.size > 0) {
    munmap((void *)executable.bytes, executable.size);
  }
}

static bool is_64_bit(Executable executable) {
  return executable.size > 0 && executable.bytes[EI_CLASS] == ELFCLASS64;
}

static bool is_for_x86(Executable executable) {
  Elf64_Ehdr header; // up to the machine, a 32-bit header is the same
  return read_at(executable, 0, &header, sizeof header) &&
         (header.e_machine == EM_X86_64 || header.e_machine == EM_386);
}

// False past the last one.
static bool read_segment(Executable executable, size_t index, Elf64_Phdr *segment) {
  if (is_64_bit(executable)) {
    Elf64_Ehdr header;
    return read_at(executable, 0, &header, sizeof header) && index < header.e_phnum &&
           read_at(executable, header.e_phoff + index * sizeof *segment, segment, sizeof *segment);
  }
  Elf32_Ehdr header;
  Elf32_Phdr narrow;
  if (!read_at(executable, 0, &header, sizeof header) || index >= header.e_phnum ||
      !read_at(executable, header.e_phoff + index * sizeof narrow, &narrow, sizeof narrow)) {
    return false;
  }
  *segment = (Elf64_Phdr){.p_type = narrow.p_type,
                          .p_offset = narrow.p_offset,
                          .p_vaddr = narrow.p_vaddr,
                          .p_filesz = narrow.p_filesz};
  return true;
}

bool is_statically_linked(const char *path) {
  const Executable executable = executable_open(path);
  bool has_loader = false;
  Elf64_Phdr segment;
  for (size_t i = 0; read_segment(executable, i, &segment); i++) {
    has_loader |= segment.p_type == PT_INTERP;
  }
  executable_close(executable);
  return executable.size > 0 && !has_loader;
}

static bool read_code(Executable executable, uint64_t address, uint8_t *code, size_t size) {
  Elf64_Phdr segment;
  for (size_t i = 0; read_segment(executable, i, &segment); i++) {
    if (segment.p_type == PT_LOAD && address >= segment.p_vaddr &&
        address - segment.p_vaddr < segment.p_filesz) {
      return read_at(executable, segment.p_offset + (address - segment.p_vaddr), code, size);
    }
  }
  return false;
}

uint64_t fair_instructions(Executable executable, uint64_t address, uint64_t counted) {
  enum { REP = 0xF3, OPERAND_16 = 0x66, REX_W = 0x48 };
  enum { MOVSB = 0xA4, MOVS = 0xA5, STOSB = 0xAA, STOS = 0xAB };
  // As in glibc's memset and memcpy for AVX2, so that to change one for the other changes little.
  enum { BLOCK_BYTES = 128, TO_FILL_A_BLOCK = 7, TO_COPY_A_BLOCK = 12 };
  uint8_t code[4];
  if (!is_for_x86(executable) || !read_code(executable, address, code, sizeof code)) {
    return counted;
  }
  bool repeats = false;
  uint64_t width = 4;
  const uint8_t *opcode = code;
  for (; opcode < code + sizeof code - 1; opcode++) {
    if (*opcode == REP) {
      repeats = true;
    } else if (*opcode == OPERAND_16) {
      width = 2;
    } else if (*opcode == REX_W) {
      width = 8;
    } else {
      break;
    }
  }
  const bool fills = *opcode == STOSB || *opcode == STOS;
  const bool copies = *opcode == MOVSB || *opcode == MOVS;
  if (!repeats || !(fills || copies)) {
    return counted;
  }
  const uint64_t bytes = *opcode == STOSB || *opcode == MOVSB ? counted : counted * width;
  return bytes * (fills ? TO_FILL_A_BLOCK : TO_COPY_A_BLOCK) / BLOCK_BYTES;
}

typedef LIST_OF(Elf64_Shdr) ElfSections;

// None unless it is a sound 64-bit file.
static ElfSections sections_of(Executable executable, Elf64_Ehdr *header) {
  if (!is_64_bit(executable) || !read_at(executable, 0, header, sizeof *header) ||
      header->e_shstrndx >= header->e_shnum) {
    return (ElfSections){0};
  }
  ElfSections sections = {0};
  for (size_t i = 0; i < header->e_shnum; i++) {
    Elf64_Shdr section;
    if (!read_at(executable, header->e_shoff + i * sizeof section, &section, sizeof section) ||
        (section.sh_type != SHT_NOBITS && section.sh_offset + section.sh_size > executable.size)) {
      return (ElfSections){0};
    }
    APPEND(sections, section);
  }
  return sections;
}

// 0 if it cannot be known. Notes are left out: one holds a digest of the whole file.
static uint64_t digest_machine_code(const char *path) {
  const Executable executable = executable_open(path);
  Elf64_Ehdr header;
  uint64_t digest = 0;
  FOR_EVERY(section, sections_of(executable, &header)) {
    if ((section.sh_flags & SHF_ALLOC) == 0 || section.sh_type == SHT_NOTE) {
      continue;
    }
    digest = digest_number(digest, section.sh_size);
    if (section.sh_type != SHT_NOBITS) {
      digest =
          digest_bytes(digest, (const char *)executable.bytes + section.sh_offset, section.sh_size);
    }
  }
  executable_close(executable);
  return digest;
}

bool same_machine_code(const char *first, const char *second) {
  const uint64_t digest = digest_machine_code(first);
  return digest != 0 ? digest == digest_machine_code(second)
                     : digest_file(0, first) == digest_file(0, second);
}

// In glibc and in musl it begins with the system call. The symbol has no size if there is none.
static Elf64_Sym find_execve(Executable executable, ElfSections sections) {
  static const uint8_t system_call[] = {0xB8, 0x3B, 0, 0, 0, 0x0F, 0x05}; // mov $59, %eax; syscall
  static const uint8_t landing_pad[] = {0xF3, 0x0F, 0x1E, 0xFA};          // endbr64
  for (size_t i = 0; i < sections.count; i++) {
    const Elf64_Shdr *const section = &sections.items[i];
    if (section->sh_type != SHT_PROGBITS || (section->sh_flags & SHF_EXECINSTR) == 0) {
      continue;
    }
    const uint8_t *const code = executable.bytes + section->sh_offset;
    const uint8_t *const found = memmem(code, section->sh_size, system_call, sizeof system_call);
    if (found == NULL) {
      continue;
    }
    size_t offset = (size_t)(found - code);
    if (offset >= sizeof landing_pad &&
        memcmp(found - sizeof landing_pad, landing_pad, sizeof landing_pad) == 0) {
      offset -= sizeof landing_pad;
    }
    return (Elf64_Sym){.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_FUNC),
                       .st_shndx = (uint16_t)i,
                       .st_value = section->sh_addr + offset,
                       .st_size = sizeof system_call};
  }
  return (Elf64_Sym){0};
}

// At the stream's end, aligned. Gives the place.
static uint64_t append_aligned(FILE *stream, const void *bytes, size_t size) {
  while (ftell(stream) % 8 != 0) {
    fputc(0, stream);
  }
  const uint64_t place = (uint64_t)ftell(stream);
  fwrite(bytes, 1, size, stream);
  return place;
}

// Appends a table of one symbol, a longer table of the sections' names, and a new list of sections.
static void add_symbol(FILE *stream, Executable executable, Elf64_Ehdr header, ElfSections sections,
                       Elf64_Sym symbol) {
  static const char symbol_names[] = "\0execve";
  static const char new_names[] = ".symtab\0.strtab";
  Elf64_Shdr *const names = &sections.items[header.e_shstrndx];
  const uint32_t first_new_name = (uint32_t)names->sh_size;
  names->sh_offset = append_aligned(stream, executable.bytes + names->sh_offset, names->sh_size);
  names->sh_size += fwrite(new_names, 1, sizeof new_names, stream);

  symbol.st_name = 1;
  const Elf64_Sym symbols[] = {{0}, symbol};
  const Elf64_Shdr table = {.sh_name = first_new_name,
                            .sh_type = SHT_SYMTAB,
                            .sh_offset = append_aligned(stream, symbols, sizeof symbols),
                            .sh_size = sizeof symbols,
                            .sh_link = (uint32_t)sections.count + 1,
                            .sh_info = 1,
                            .sh_entsize = sizeof symbol};
  const Elf64_Shdr strings = {.sh_name = first_new_name + (uint32_t)sizeof ".symtab",
                              .sh_type = SHT_STRTAB,
                              .sh_offset =
                                  append_aligned(stream, symbol_names, sizeof symbol_names),
                              .sh_size = sizeof symbol_names};
  APPEND(sections, table);
  APPEND(sections, strings);
  header.e_shoff = append_aligned(stream, sections.items, sections.count * sizeof table);
  header.e_shnum = (uint16_t)sections.count;
  fseek(stream, 0, SEEK_SET);
  fwrite(&header, sizeof header, 1, stream);
}

bool copy_with_exec_symbol(const char *path, const char *copy) {
  const Executable executable = executable_open(path);
  Elf64_Ehdr header = {0};
  const ElfSections sections = sections_of(executable, &header);
  const bool stripped = !ANY(section, sections, section.sh_type == SHT_SYMTAB);
  const Elf64_Sym symbol =
      stripped && is_for_x86(executable) ? find_execve(executable, sections) : (Elf64_Sym){0};
  if (symbol.st_size > 0) {
    FILE *const stream = create_file(copy);
    fwrite(executable.bytes, 1, executable.size, stream);
    add_symbol(stream, executable, header, sections, symbol);
    finish_file(stream, copy);
    chmod(copy, 0700);
  }
  executable_close(executable);
  return symbol.st_size > 0;
}
