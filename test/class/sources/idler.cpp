// A vacuum plug-in that finishes at once.
#include "registrar.h"

struct Idler : AbstractAlgorithm {
  Step nextStep() override { return Step::Finish; }
};

struct Registration {
  Registration() {
    AlgorithmRegistrar::getAlgorithmRegistrar().entries.push_back({"Idler", [] { return std::make_unique<Idler>(); }});
  }
} registration;
