// Plays a vacuum course's plug-in. The classes here must keep the names and the layout that plug-ins are built against.
#include <functional>
#include <memory>
#include <vector>

#include "host.h"
#include "own-registrar.h"

enum class Direction { North, East, South, West };
enum class Step { North, East, South, West, Stay, Finish };

class WallsSensor {
 public:
  virtual ~WallsSensor() = default;
  virtual bool isWall(Direction direction) const = 0;
};

class DirtSensor {
 public:
  virtual ~DirtSensor() = default;
  virtual int dirtLevel() const = 0;
};

class BatteryMeter {
 public:
  virtual ~BatteryMeter() = default;
  virtual std::size_t getBatteryState() const = 0;
};

class AbstractAlgorithm {
 public:
  virtual ~AbstractAlgorithm() = default;
  virtual void setMaxSteps(std::size_t maxSteps) = 0;
  virtual void setWallsSensor(const WallsSensor& sensor) = 0;
  virtual void setDirtSensor(const DirtSensor& sensor) = 0;
  virtual void setBatteryMeter(const BatteryMeter& meter) = 0;
  virtual Step nextStep() = 0;
};

using Factory = std::function<std::unique_ptr<AbstractAlgorithm>()>;

// A plug-in appends to `entries` with code of its own.
class AlgorithmRegistrar {
 public:
  struct Entry {
    std::string name;
    Factory factory;
  };
  std::vector<Entry> entries;
  static AlgorithmRegistrar& getAlgorithmRegistrar();
};

AlgorithmRegistrar& AlgorithmRegistrar::getAlgorithmRegistrar() {
  static AlgorithmRegistrar registrar;
  return registrar;
}

// What the other course's plug-ins call.
struct AlgorithmRegistration {
  AlgorithmRegistration(Factory);
};

AlgorithmRegistration::AlgorithmRegistration(Factory) {
  quit(CANNOT_LOAD, "This is a maze plug-in, and the map is a house.");
}

namespace {

// Reads the referee's latest line.
class Sensors : public WallsSensor, public DirtSensor, public BatteryMeter {
 public:
  explicit Sensors(const Referee& referee) : referee(referee) {}

  bool isWall(Direction direction) const override {
    const auto side = static_cast<unsigned>(direction);
    return side < 4 && referee.value("walls").find("NESW"[side]) != std::string::npos;
  }
  int dirtLevel() const override { return static_cast<int>(referee.number("dirt")); }
  std::size_t getBatteryState() const override { return referee.number("battery"); }

 private:
  const Referee& referee;
};

}  // namespace

int main(int argc, char** argv) {
  Referee referee;
  void* plugin = load(argc, argv);
  const auto& entries = AlgorithmRegistrar::getAlgorithmRegistrar().entries;
  const auto& entry = entries.empty() ? ownEntry<AlgorithmRegistrar::Entry>(argv[1], plugin) : entries.front();
  const Sensors sensors(referee);
  for (;;) {
    referee.start();
    // It is never destroyed, for the same reason that `quit` runs no destructors.
    auto* algorithm = entry.factory().release();
    algorithm->setMaxSteps(referee.number("max_steps"));

    // Algorithms read the sensors as they are handed over, so the first `see` must be in by then.
    if (!referee.listen()) continue;
    algorithm->setWallsSensor(sensors);
    algorithm->setDirtSensor(sensors);
    algorithm->setBatteryMeter(sensors);
    do referee.answer("Step", static_cast<int>(algorithm->nextStep()), "NESWsF");
    while (referee.listen());
  }
}
