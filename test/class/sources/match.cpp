// The last assignment's program, for one plug-in called walker.so.
#include <dirent.h>
#include <dlfcn.h>

#include "algorithm.h"
#include "game.h"

static Factory* factory;
AlgorithmRegistration::AlgorithmRegistration(Factory given) { factory = new Factory(given); }

int main(int, char** argv) {
  char path[1024], names[1024] = "| |", scores[1024] = "| walker |";
  sprintf(path, "%s/walker.so", argv[4]);
  if (!dlopen(path, RTLD_NOW)) return 1;
  DIR* folder = opendir(argv[2]);
  while (dirent* entry = readdir(folder)) {
    char* extension = strstr(entry->d_name, ".maze");
    Maze maze;
    sprintf(path, "%s/%s", argv[2], entry->d_name);
    if (!extension || !maze.read(path) || maze.row < 0) continue;
    *extension = 0;
    sprintf(path, "%s/%s_walker.output", argv[6], entry->d_name);
    const auto algorithm = (*factory)();
    sprintf(strchr(names, 0), " %s |", entry->d_name);
    sprintf(strchr(scores, 0), " %d |", maze.play(path, [&] { return algorithm->move(); }));
  }
  printf("%s\n%s\n", names, scores);
}
