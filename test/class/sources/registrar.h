// The vacuum course's interface, as far as a robot that senses nothing needs it.
#include <functional>
#include <memory>
#include <string>
#include <vector>

enum class Step { North, East, South, West, Stay, Finish };

struct AbstractAlgorithm {
  virtual ~AbstractAlgorithm() = default;
  virtual void setMaxSteps(std::size_t) {}
  virtual void setWallsSensor(const void*) {}
  virtual void setDirtSensor(const void*) {}
  virtual void setBatteryMeter(const void*) {}
  virtual Step nextStep() = 0;
};

struct AlgorithmRegistrar {
  struct Entry {
    std::string name;
    std::function<std::unique_ptr<AbstractAlgorithm>()> factory;
  };
  std::vector<Entry> entries;
  static AlgorithmRegistrar& getAlgorithmRegistrar();
};

#ifdef DEFINE_REGISTRAR
AlgorithmRegistrar& AlgorithmRegistrar::getAlgorithmRegistrar() {
  static auto* registrar = new AlgorithmRegistrar;
  return *registrar;
}
#endif
