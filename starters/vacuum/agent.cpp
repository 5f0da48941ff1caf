// A vacuum agent. It wanders, cleans what it finds, and retraces its steps while it still can get home.
// To do better: keep a map, head for places not yet seen, and take the shortest way back.
#include <algorithm>
#include <iostream>
#include <map>
#include <random>
#include <sstream>
#include <string>

using Values = std::map<std::string, std::string>;

const std::map<char, char> BACK = {{'N', 'S'}, {'E', 'W'}, {'S', 'N'}, {'W', 'E'}};

struct Agent {
  std::mt19937 random;
  long maxBattery = 0, stepsLeft = 0;
  std::string wayHome;

  void start(Values& values) {
    random.seed(std::stoul(values["seed"]));
    maxBattery = std::stol(values["max_battery"]);
    stepsLeft = std::stol(values["max_steps"]);
  }

  // `see` is like {walls: NW, dirt: 3, battery: 20}. Returns N, E, S, W, s (stay) or F (finish).
  char act(Values& see) {
    const long steps = stepsLeft--;
    const long battery = std::stol(see["battery"]);
    std::string openSides;
    for (char side : {'N', 'E', 'S', 'W'}) {
      if (see["walls"].find(side) == std::string::npos) openSides += side;
    }
    if (wayHome.empty()) {  // On the dock, where staying charges.
      const long usefulCharge = std::min(maxBattery, steps);
      if (usefulCharge < 3 || openSides.empty()) return 'F';
      if (battery < usefulCharge) return 's';
    } else if (std::min(battery, steps) < static_cast<long>(wayHome.size()) + 2) {
      const char move = wayHome.back();
      wayHome.pop_back();
      return move;
    }
    if (std::stoi(see["dirt"]) > 0) return 's';
    const char move = openSides[random() % openSides.size()];
    wayHome += BACK.at(move);
    return move;
  }
};

// Standard output is for answers, each flushed by std::endl. Print anything else to std::cerr.
int main() {
  Agent agent;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::string word, key;
    Values values;
    words >> word;
    while (std::getline(words >> std::ws, key, '=')) words >> values[key];
    if (word == "start") {
      agent = Agent();  // One process may play many games.
      agent.start(values);
    }
    if (word == "see") std::cout << agent.act(values) << std::endl;
  }
}
