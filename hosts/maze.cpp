// Plays a maze course's plug-in. The classes here must keep the names and the layout that plug-ins are built against.
#include <functional>
#include <memory>

#include "host.h"

class AbstractAlgorithm {
 public:
  // With `int` under it, a value outside the enum can be read and reported.
  enum Move : int { UP, RIGHT, DOWN, LEFT, BOOKMARK };
  virtual ~AbstractAlgorithm() = default;
  virtual Move move() = 0;
  virtual void hitWall() = 0;
  virtual void hitBookmark(int seq) = 0;
};

using Factory = std::function<std::unique_ptr<AbstractAlgorithm>()>;
static Factory firstFactory;

class AlgorithmRegistration {
 public:
  AlgorithmRegistration(Factory factory);
};

AlgorithmRegistration::AlgorithmRegistration(Factory factory) {
  if (!firstFactory) firstFactory = std::move(factory);
}

// What the other course's plug-ins call.
struct AlgorithmRegistrar {
  static AlgorithmRegistrar& getAlgorithmRegistrar();
};

AlgorithmRegistrar& AlgorithmRegistrar::getAlgorithmRegistrar() {
  quit(CANNOT_LOAD, "This is a vacuum plug-in, and the map is a maze.");
}

int main(int argc, char** argv) {
  Referee referee;
  load(argc, argv);
  if (!firstFactory) quitUnregistered();
  for (;;) {
    referee.start();
    // It is never destroyed, for the same reason that `quit` runs no destructors.
    auto* algorithm = firstFactory().release();
    while (referee.listen()) {
      if (referee.number("wall")) algorithm->hitWall();
      if (const auto bookmark = referee.number("bookmark")) algorithm->hitBookmark(static_cast<int>(bookmark));
      referee.answer("Move", algorithm->move(), "URDLB");
    }
  }
}
