// A plug-in whose moves come from a library beside it.
#include "algorithm.h"

int nextMove();

struct Walker : AbstractAlgorithm {
  Move move() override { return Move(nextMove()); }
};

AlgorithmRegistration registration([] { return std::unique_ptr<AbstractAlgorithm>(new Walker); });
