// A plug-in whose moves come from a library beside it.
#include "algorithm.h"

int nextMove(unsigned& state);

struct Walker : AbstractAlgorithm {
  unsigned state = 1;
  Move move() override { return Move(nextMove(state)); }
};

AlgorithmRegistration registration([] { return std::unique_ptr<AbstractAlgorithm>(new Walker); });
