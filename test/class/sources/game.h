// The maze's rules, as far as the test class needs them. Only C's headers, so that it compiles in a moment.
#include <stdio.h>
#include <string.h>

struct Maze {
  int steps, rows, cols, row = -1, col = -1;
  char cells[64][256] = {};

  bool read(const char* path) {
    FILE* file = fopen(path, "r");
    char line[256];
    if (!file || fscanf(file, "%*[^\n] MaxSteps = %d Rows = %d Cols = %d%*c", &steps, &rows, &cols) != 3) return false;
    for (int r = 0; r < rows && fgets(line, sizeof line, file); r++) {
      strcpy(cells[r], line);
      if (const char* start = strchr(line, '@')) row = r, col = start - line;
    }
    return true;
  }

  // The steps to the treasure, or -1. `next` answers with a place in "URDL".
  template <class Next>
  int play(const char* path, Next next) {
    FILE* out = fopen(path, "w");
    int taken = -1;
    for (int step = 1, r = row, c = col; step <= steps && taken < 0; step++) {
      const int move = next();
      const int toRow = (r + rows + (move == 2) - (move == 0)) % rows;
      const int toCol = (c + cols + (move == 1) - (move == 3)) % cols;
      fprintf(out, "%c\n", "URDL"[move]);
      if (cells[toRow][toCol] != '#') r = toRow, c = toCol;
      if (cells[r][c] == '$') taken = step;
    }
    fputc(taken < 0 ? 'X' : '!', out);
    fclose(out);
    return taken;
  }
};
