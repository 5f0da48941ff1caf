// A vacuum plug-in that rests twice and finishes. A macro chooses what is unusual in it.
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <vector>

enum class Step { North, East, South, West, Stay, Finish };
class WallsSensor;
class DirtSensor;
class BatteryMeter;

class AbstractAlgorithm {
 public:
  virtual ~AbstractAlgorithm() = default;
  virtual void setMaxSteps(std::size_t) = 0;
  virtual void setWallsSensor(const WallsSensor&) = 0;
  virtual void setDirtSensor(const DirtSensor&) = 0;
  virtual void setBatteryMeter(const BatteryMeter&) = 0;
  virtual Step nextStep() = 0;
};

// Nothing here defines these.
struct Limits {
  static int rests;
  static int count(int);
};

class Resting : public AbstractAlgorithm {
  int steps = 0;
  void setMaxSteps(std::size_t) override {}
  void setWallsSensor(const WallsSensor&) override {}
  void setDirtSensor(const DirtSensor&) override {}
  void setBatteryMeter(const BatteryMeter&) override {}
  Step nextStep() override {
#ifdef SCRIPT
    // Each ? is a stay or, by chance, none.
    while (SCRIPT[steps] == '?' && std::rand() % 2) steps++;
    return Step(std::string("NESWsF").find(SCRIPT[steps++] == '?' ? 's' : SCRIPT[steps - 1]));
#endif
#if defined(NEEDS_A_VARIABLE)
    const int rests = Limits::rests;
#elif defined(NEEDS_A_FUNCTION)
    const int rests = Limits::count(steps);
#else
    const int rests = 2;
#endif
    return steps++ < rests ? Step::Stay : Step::Finish;
  }
};

using Factory = std::function<std::unique_ptr<AbstractAlgorithm>()>;

struct AlgorithmRegistrar {
#ifdef FACTORY_FIRST
  struct Pair {
    Factory factory;
    std::string name;
  };
#else
  struct Pair {
    std::string name;
    Factory factory;
  };
#endif
  std::vector<Pair> pairs;

#if defined(BEHIND_A_POINTER)
  // A variable that looks like a pointer and is none.
  static inline long calls = 12345;
  static inline std::unique_ptr<AlgorithmRegistrar> instance;
  [[gnu::always_inline]] static AlgorithmRegistrar& getAlgorithmRegistrar() {
    calls++;
    if (!instance) instance = std::make_unique<AlgorithmRegistrar>();
    return *instance;
  }
#elif defined(IN_A_FUNCTION)
  static AlgorithmRegistrar& getAlgorithmRegistrar() {
    static AlgorithmRegistrar registrar;
    return registrar;
  }
#else
  static AlgorithmRegistrar& getAlgorithmRegistrar();
#endif
};

static struct Registration {
  Registration() {
    auto& pair = AlgorithmRegistrar::getAlgorithmRegistrar().pairs.emplace_back();
    pair.name = "Resting";
    pair.factory = [] { return std::make_unique<Resting>(); };
  }
} registration;
