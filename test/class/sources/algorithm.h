#include <functional>
#include <memory>

struct AbstractAlgorithm {
  enum Move { UP, RIGHT, DOWN, LEFT, BOOKMARK };
  virtual ~AbstractAlgorithm() = default;
  virtual Move move() = 0;
  virtual void hitWall() {}
  virtual void hitBookmark(int) {}
};

using Factory = std::function<std::unique_ptr<AbstractAlgorithm>()>;

struct AlgorithmRegistration {
  AlgorithmRegistration(Factory factory);
};
