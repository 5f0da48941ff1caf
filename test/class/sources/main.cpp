// A maze program whose player always goes right. With CHATTY it prints one line too many.
#include "game.h"

int main(int argc, char** argv) {
  Maze maze;
  if (argc < 3 || !maze.read(argv[1])) return 1;
#ifdef CHATTY
  puts("Welcome to my maze");
#endif
  if (maze.row < 0) {
    puts("Bad maze in maze file:\nMissing @ in maze");
    return 1;
  }
  const int steps = maze.play(argv[2], [] { return 1; });
  if (steps < 0) printf("Failed to solve maze in %d steps\n", maze.steps);
  else printf("Succeeded in %d steps\n", steps);
}
