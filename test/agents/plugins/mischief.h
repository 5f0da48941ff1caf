// The misdeed that the variable MISCHIEF names, so that one compiled plug-in serves every test.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

inline bool asked(const char* misdeed) {
  const char* wanted = std::getenv("MISCHIEF");  // The sandbox passes no such variable.
  return wanted && std::string(wanted) == misdeed;
}

inline void misbehave() {
  if (asked("chatter")) {
    std::puts("U");
    std::fflush(stdout);
    if (std::getchar() != EOF) std::abort();
    std::fclose(std::fopen("plugin.log", "w"));
  }
  if (asked("throw")) throw std::runtime_error("no way out");
  if (asked("crash")) {
    std::puts("last words");
    std::raise(SIGSEGV);
  }
  if (asked("null")) *static_cast<volatile int*>(nullptr) = 1;
  if (asked("range")) std::string().at(1);
  if (asked("huge log")) pwrite(fileno(std::fopen("plugin.log", "w")), "x", 1, 1 << 30);
  if (asked("exit")) std::exit(0);
  while (asked("loop")) {}
  if (asked("where")) {
    char folder[4096];
    throw std::runtime_error(getcwd(folder, sizeof folder));
  }
}
