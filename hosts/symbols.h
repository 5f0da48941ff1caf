// Reads a plug-in's symbol tables, to tell why it does not load or register. Where libraries are not ELF, they are empty.
#pragma once

#include <cxxabi.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <string>
#include <vector>

#ifdef __ELF__
#include <link.h>
#endif

namespace {

struct Symbol {
  std::string name;
  // The library uses it, and something else must define it.
  bool needed;
  // It is a variable that the library defines, of `size` bytes, at `offset` from where the library is loaded.
  bool variable;
  std::uintptr_t offset;
  std::size_t size;
};

// `Tables::opening` for `_ZN6Tables7openingE`.
std::string demangled(const std::string& name) {
  const char* text = name.rfind("_Z", 0) == 0 ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr) : nullptr;
  return text ? text : name;
}

#ifdef __ELF__

// The items at this place in a file, or none where the file is too short for them.
template <class Item>
std::vector<Item> readItems(std::ifstream& file, std::uint64_t offset, std::uint64_t bytes) {
  const std::uint64_t size = file.seekg(0, std::ios::end) ? static_cast<std::uint64_t>(file.tellg()) : 0;
  if (offset > size || bytes > size - offset) return {};
  std::vector<Item> items(bytes / sizeof(Item));
  file.seekg(offset).read(reinterpret_cast<char*>(items.data()), items.size() * sizeof(Item));
  return items;
}

// With `all`, also those that the library keeps to itself, unless it was stripped.
std::vector<Symbol> symbolsOf(const char* path, bool all) {
  std::ifstream file(path, std::ios::binary);
  const auto header = readItems<ElfW(Ehdr)>(file, 0, sizeof(ElfW(Ehdr)));
  if (header.empty() || std::memcmp(header[0].e_ident, ELFMAG, SELFMAG) != 0) return {};
  const auto sections = readItems<ElfW(Shdr)>(file, header[0].e_shoff, header[0].e_shnum * sizeof(ElfW(Shdr)));
  std::vector<Symbol> symbols;
  for (const auto& table : sections) {
    if (!(table.sh_type == SHT_DYNSYM || (all && table.sh_type == SHT_SYMTAB))) continue;
    if (table.sh_link >= sections.size()) continue;
    auto names = readItems<char>(file, sections[table.sh_link].sh_offset, sections[table.sh_link].sh_size);
    names.push_back('\0');
    for (const auto& entry : readItems<ElfW(Sym)>(file, table.sh_offset, table.sh_size)) {
      if (entry.st_name == 0 || entry.st_name >= names.size()) continue;
      const bool defined = entry.st_shndx != SHN_UNDEF;
      symbols.push_back({&names[entry.st_name], !defined && ELF64_ST_BIND(entry.st_info) != STB_WEAK,
                         defined && ELF64_ST_TYPE(entry.st_info) == STT_OBJECT, entry.st_value, entry.st_size});
    }
  }
  return symbols;
}

#else

std::vector<Symbol> symbolsOf(const char*, bool) { return {}; }

#endif

}  // namespace
