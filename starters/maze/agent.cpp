// A maze agent. It counts its own moves, and always walks to the neighbour that it has visited least.
// To do better: the maze wraps at its borders, so it may be walking in circles. The answer "B" drops a
// bookmark, and `bookmark=N` tells you when you step on the Nth again.
#include <cmath>
#include <iostream>
#include <map>
#include <random>
#include <sstream>
#include <string>

using Values = std::map<std::string, std::string>;
using Place = std::pair<int, int>;  // Row and column, counted from the start.

const std::map<std::string, Place> MOVES = {{"U", {-1, 0}}, {"R", {0, 1}}, {"D", {1, 0}}, {"L", {0, -1}}};

struct Agent {
  std::mt19937 random;
  std::map<Place, double> visits;
  Place here, target;

  void start(Values& values) { random.seed(std::stoul(values["seed"])); }

  // `see` is like {wall: 0, bookmark: 0}. Returns U, R, D, L or B.
  std::string act(Values& see) {
    if (see["wall"] == "1") visits[target] = INFINITY;
    else here = target;
    visits[here]++;
    std::string best;
    double least = INFINITY;
    for (const auto& [move, offset] : MOVES) {
      const Place next = {here.first + offset.first, here.second + offset.second};
      const double cost = visits[next] + random() % 100 / 100.0;
      if (cost <= least) {
        least = cost;
        best = move;
        target = next;
      }
    }
    return best;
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
