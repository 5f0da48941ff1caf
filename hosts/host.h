// What the two plug-in hosts share. A host speaks the line protocol for one course plug-in: host <plug-in.so>.
#pragma once

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>

#include "stack.h"
#include "symbols.h"

// A host exports its symbols. With no name, these cannot be taken for a plug-in's own.
namespace {

// The exit status that fogwalk reports as "cannot-start".
constexpr int CANNOT_LOAD = 78;
constexpr rlim_t MAX_FILE_BYTES = 256 << 20;

// Runs no destructors: a plug-in's may crash or hang, and its game is decided.
[[noreturn]] void quit(int status, const std::string& message = "") {
  std::fflush(nullptr);
  std::fprintf(stderr, "%s\n", message.c_str());
  std::_Exit(status);
}

[[noreturn]] void quitUnregistered() {
  quit(CANNOT_LOAD,
       "The plug-in registers no algorithm. Add REGISTER_ALGORITHM(YourClass) to its source. If it is there, the "
       "plug-in may hold its own copy of the code that registers, which only the simulator may define.");
}

// Nothing has caught the exception, so the stack is still that of its throw.
[[noreturn]] void quitOnException() {
  std::fflush(nullptr);
  try {
    if (std::current_exception()) throw;
    std::fputs("The plug-in called std::terminate.\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "The plug-in threw an exception: %s\n", error.what());
  } catch (...) {
    std::fputs("The plug-in threw something that is not a std::exception.\n", stderr);
  }
  printStack(-1);
  quit(1);
}

// The pipes to the referee. They are moved aside, so the plug-in reads an empty input and prints to standard error.
class Referee {
 public:
  Referee() : input(fdopen(fcntl(0, F_DUPFD_CLOEXEC, 3), "r")), output(fdopen(fcntl(1, F_DUPFD_CLOEXEC, 3), "w")) {
    dup2(open("/dev/null", O_RDONLY), 0);
    dup2(2, 1);
    // So that what it printed just before a crash is not lost.
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
  }

  // Reads the next line, and says whether the game goes on. The end of the input ends the host.
  bool listen() {
    char text[1024];
    if (!std::fgets(text, sizeof text, input)) quit(0);
    line = text;
    return line.rfind("end", 0) != 0;
  }

  // Reads the start line. Its seed decides what `rand` gives, as a simulator's own call of `srand` would.
  void start() {
    listen();
    std::srand(static_cast<unsigned>(number("seed")));
  }

  std::string value(const std::string& key) const {
    const auto found = line.find(' ' + key + '=');
    if (found == std::string::npos) return "";
    const auto start = found + key.size() + 2;
    return line.substr(start, line.find_first_of(" \r\n", start) - start);
  }

  std::size_t number(const std::string& key) const { return std::strtoull(value(key).c_str(), nullptr, 10); }

  // Answers with the letter of an enum's value. A value outside the enum is spelt out, for the referee to refuse.
  void answer(const char* enumName, int value, const std::string& letters) {
    if (value >= 0 && value < static_cast<int>(letters.size())) std::fprintf(output, "%c\n", letters[value]);
    else std::fprintf(output, "%s(%d)\n", enumName, value);
    std::fflush(output);
  }

 private:
  std::FILE* input;
  std::FILE* output;
  std::string line;
};

std::string undefinedSymbol(const Symbol& symbol) {
  return "The plug-in uses " + demangled(symbol.name) +
         ", which it does not define. Link the file that defines it into the plug-in: only your own simulator has it.";
}

// The loader's words, or better ones where they end in the name of a symbol that the plug-in needs.
std::string whyNotLoaded(const std::string& error, const std::vector<Symbol>& symbols) {
  const auto lastWord = error.substr(error.rfind(' ') + 1);
  for (const auto& symbol : symbols)
    if (symbol.needed && symbol.name == lastWord) return undefinedSymbol(symbol);
  return error;
}

// Opens the plug-in, whose static initialisers register its algorithm.
void* load(int argc, char** argv) {
  if (argc != 2) quit(2, "Usage: host <plug-in.so>");
  std::set_terminate(quitOnException);
  traceCrashes(argv[1]);
  // A log that is written in an endless loop must not fill the disk that other games use.
  const rlimit fileSize = {MAX_FILE_BYTES, MAX_FILE_BYTES};
  setrlimit(RLIMIT_FSIZE, &fileSize);
  // Lazily, because a plug-in may name functions that it never calls, and that only its own simulator had.
  void* handle = dlopen(argv[1], RTLD_LAZY);
  const std::string error = handle ? "" : dlerror();
  const auto symbols = symbolsOf(argv[1], false);
  if (!handle) quit(CANNOT_LOAD, whyNotLoaded(error, symbols));
  // If it does call one, the loader ends the host with the mangled name alone, so the advice must be given beforehand.
  for (const auto& symbol : symbols)
    if (symbol.needed && !dlsym(handle, symbol.name.c_str()) && !dlsym(RTLD_DEFAULT, symbol.name.c_str()))
      std::fprintf(stderr, "%s The game ends if it is called.\n", undefinedSymbol(symbol).c_str());
  return handle;
}

}  // namespace
