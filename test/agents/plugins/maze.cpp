// A maze plug-in, as a student builds one. It follows a fixed plan, and aborts unless it is told what it expects.
#include <functional>
#include <memory>

#include "mischief.h"

class AbstractAlgorithm {
 public:
  enum Move { UP, RIGHT, DOWN, LEFT, BOOKMARK };
  virtual ~AbstractAlgorithm() {}
  virtual Move move() = 0;
  virtual void hitWall() = 0;
  virtual void hitBookmark(int seq) = 0;
};

class AlgorithmRegistration {
 public:
  AlgorithmRegistration(std::function<std::unique_ptr<AbstractAlgorithm>()>);
};

class Planned : public AbstractAlgorithm {
  std::string told;
  int turn = 0;

 public:
  Move move() override {
    if (turn > 0) misbehave();
    if (asked("outside")) return static_cast<Move>(7);
    if (turn == 4 && told != "w1") std::abort();
    const Move plan[] = {BOOKMARK, UP, RIGHT, LEFT, DOWN};
    return plan[turn++];
  }
  void hitWall() override { told += "w"; }
  void hitBookmark(int seq) override { told += std::to_string(seq); }
};

auto* registration = asked("unregistered") ? nullptr : new AlgorithmRegistration([] { return std::make_unique<Planned>(); });
