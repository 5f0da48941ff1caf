// Finds the algorithm of a vacuum plug-in that has registered with a registrar of its own. That happens where
// getAlgorithmRegistrar() is defined in its header, since an optimising compiler then never calls the host's.
#pragma once

#include "host.h"

namespace {

// The library's static variables that belong to its class AlgorithmRegistrar, or to one of that class's functions.
std::vector<Symbol> registrarVariables(const char* path) {
  std::vector<Symbol> found;
  for (const auto& symbol : symbolsOf(path, true)) {
    const bool member = symbol.name.rfind("_ZN18AlgorithmRegistrar", 0) == 0;
    const bool local = symbol.name.rfind("_ZZN18AlgorithmRegistrar", 0) == 0;
    if (symbol.variable && (member || local)) found.push_back(symbol);
  }
  return found;
}

#if defined(__linux__) && defined(__GLIBC__) && _GLIBCXX_USE_CXX11_ABI

// Copies from an address that may not be one. The kernel refuses what would crash us.
bool peek(std::uintptr_t address, void* copy, std::size_t bytes) {
  int ends[2];
  if (pipe(ends) != 0) return false;
  const auto size = static_cast<ssize_t>(bytes);
  const bool copied =
      write(ends[1], reinterpret_cast<const void*>(address), bytes) == size && read(ends[0], copy, bytes) == size;
  close(ends[0]);
  close(ends[1]);
  return copied;
}

// A symbol does not tell its type, so nothing is called until the memory has proved to be what the course's registrar
// is in libstdc++: a vector of entries, the first of them a name and then a function whose code lies in this library.
template <class Entry>
const Entry* firstEntryAt(std::uintptr_t registrar, const link_map* library) {
  struct {
    std::uintptr_t begin, end, capacity;
  } vector;
  struct {
    std::uintptr_t text, length;
    char shortText[16];
    std::uintptr_t closure[2], manager, invoker;
  } entry;
  static_assert(sizeof entry == sizeof(Entry));
  const auto inLibrary = [&](std::uintptr_t code) {
    Dl_info info;
    void* owner = nullptr;
    return dladdr1(reinterpret_cast<void*>(code), &info, &owner, RTLD_DL_LINKMAP) && owner == library;
  };
  char nameEnd = 1;
  const bool sound = peek(registrar, &vector, sizeof vector) && vector.begin < vector.end &&
                     vector.end <= vector.capacity && (vector.end - vector.begin) % sizeof entry == 0 &&
                     peek(vector.begin, &entry, sizeof entry) && peek(entry.text + entry.length, &nameEnd, 1) &&
                     nameEnd == '\0' && inLibrary(entry.manager) && inLibrary(entry.invoker);
  return sound ? reinterpret_cast<const Entry*>(vector.begin) : nullptr;
}

// The variable may be the registrar, or a pointer to it, plain or smart.
template <class Entry>
const Entry* firstEntryIn(const Symbol& variable, void* handle) {
  link_map* library = nullptr;
  if (dlinfo(handle, RTLD_DI_LINKMAP, &library) != 0) return nullptr;
  std::uintptr_t address = library->l_addr + variable.offset;
  if (variable.size < sizeof(std::vector<Entry>) && !peek(address, &address, sizeof address)) return nullptr;
  return firstEntryAt<Entry>(address, library);
}

#else

template <class Entry>
const Entry* firstEntryIn(const Symbol&, void*) {
  return nullptr;
}

#endif

// The first entry in the plug-in's own registrar. Where there is none that can be trusted, the host ends with the cause.
template <class Entry>
const Entry& ownEntry(const char* path, void* handle) {
  const auto variables = registrarVariables(path);
  for (const auto& variable : variables)
    if (const auto* entry = firstEntryIn<Entry>(variable, handle)) return *entry;
  if (variables.empty()) quitUnregistered();
  quit(CANNOT_LOAD, "The plug-in has a registrar of its own (" + demangled(variables.front().name) +
                        "), in which no algorithm can be found that is laid out as the course's. Use the course's "
                        "AlgorithmRegistrar.h and REGISTER_ALGORITHM, and leave getAlgorithmRegistrar() for the "
                        "simulator to define.");
}

}  // namespace
