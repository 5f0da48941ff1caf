// Says where in a plug-in it crashed. addr2line names each frame's function, and its line if it was built with -g.
#pragma once

#include <dlfcn.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <cstring>
#include <initializer_list>

#if __has_include(<execinfo.h>)
#include <execinfo.h>
#else
static int backtrace(void**, int) { return 0; }
#endif

extern "C" char** environ;

namespace {

constexpr int MOST_FRAMES = 64;
const char* pluginPath = "";

// It allocates nothing, since a crash may have spoilt the heap. `exact` is the place in the stack of the instruction
// that faulted. Every other frame holds where a call will return to, which may be the next line.
[[gnu::noinline]] void printStack(int exact) {
  static void* frames[MOST_FRAMES];
  static char offsets[MOST_FRAMES][24];
  static const char* words[MOST_FRAMES + 4] = {"addr2line", "-aCfipe", pluginPath};
  int count = 3;
  for (int frame = 0, depth = backtrace(frames, MOST_FRAMES); frame < depth; frame++) {
    Dl_info library;
    if (!dladdr(frames[frame], &library) || std::strcmp(library.dli_fname, pluginPath) != 0) continue;
    const std::size_t offset = static_cast<char*>(frames[frame]) - static_cast<char*>(library.dli_fbase);
    std::snprintf(offsets[frame], sizeof offsets[frame], "0x%zx", offset - (frame != exact));
    words[count++] = offsets[frame];
  }
  if (count == 3) return;
  pid_t child;
  if (posix_spawnp(&child, words[0], nullptr, nullptr, const_cast<char**>(words), environ) == 0) waitpid(child, nullptr, 0);
  else for (int word = 3; word < count; word++) dprintf(2, "%s: ?? ??:0\n", words[word]);
}

void onCrash(int signal) {
  // Above it are printStack, this handler, and the system's return from it.
  printStack(3);
  raise(signal);
}

void traceCrashes(const char* path) {
  pluginPath = path;
  // Its first use loads a library.
  void* frame;
  backtrace(&frame, 1);
  // A stack that has overflowed has no room for the handler.
  static char room[1 << 18];
  stack_t stack = {};
  stack.ss_sp = room;
  stack.ss_size = sizeof room;
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_handler = onCrash;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) sigaction(signal, &action, nullptr);
}

}  // namespace
