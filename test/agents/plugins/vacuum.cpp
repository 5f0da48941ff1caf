// A vacuum plug-in, as a student builds one. It goes east, cleans the far end, and comes back.
#include <functional>
#include <memory>
#include <vector>

#include "mischief.h"

enum class Direction { North, East, South, West };
enum class Step { North, East, South, West, Stay, Finish };
struct WallsSensor {
  virtual ~WallsSensor() {}
  virtual bool isWall(Direction) const = 0;
};
struct DirtSensor {
  virtual ~DirtSensor() {}
  virtual int dirtLevel() const = 0;
};
struct BatteryMeter {
  virtual ~BatteryMeter() {}
  virtual std::size_t getBatteryState() const = 0;
};
struct AbstractAlgorithm {
  virtual ~AbstractAlgorithm() {}
  virtual void setMaxSteps(std::size_t) = 0;
  virtual void setWallsSensor(const WallsSensor&) = 0;
  virtual void setDirtSensor(const DirtSensor&) = 0;
  virtual void setBatteryMeter(const BatteryMeter&) = 0;
  virtual Step nextStep() = 0;
};

struct AlgorithmRegistrar {
  struct Pair {
    std::string name;
    std::function<std::unique_ptr<AbstractAlgorithm>()> factory;
  };
  std::vector<Pair> algorithms;
  static AlgorithmRegistrar& getAlgorithmRegistrar();
};

class Shuttle : public AbstractAlgorithm {
  const WallsSensor* walls;
  const DirtSensor* dirt;
  std::size_t steps, battery;
  bool back = false;
  int turn = 0;

 public:
  void setMaxSteps(std::size_t most) override { steps = most; }
  void setWallsSensor(const WallsSensor& sensor) override { walls = &sensor; }
  void setDirtSensor(const DirtSensor& sensor) override { dirt = &sensor; }
  void setBatteryMeter(const BatteryMeter& meter) override { battery = meter.getBatteryState(); }
  Step nextStep() override {
    if (turn++ > 0) misbehave();
    if (steps != 100 || battery != 20) std::abort();
    if (asked("outside")) return static_cast<Step>(7);
    if (asked("wall")) return Step::North;
    if (dirt->dirtLevel() > 0) return Step::Stay;
    back = back || walls->isWall(Direction::East);
    return !back ? Step::East : walls->isWall(Direction::West) ? Step::Finish : Step::West;
  }
};

struct AlgorithmRegistration {
  AlgorithmRegistration() {
    if (asked("unregistered")) return;
    AlgorithmRegistrar::getAlgorithmRegistrar().algorithms.push_back({"Shuttle", [] { return std::make_unique<Shuttle>(); }});
  }
} registration;
