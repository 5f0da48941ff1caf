// A dungeon agent. It takes the exit that it has used least. If that is new and the smell is pungent, it shoots first.
// To do better: keep a map, and use the smells to work out where the Otyughs cannot be.
#include <cctype>
#include <iostream>
#include <map>
#include <sstream>
#include <string>

using Values = std::map<std::string, std::string>;

struct Agent {
  std::map<std::pair<std::string, std::string>, std::map<char, int>> uses;  // By row and column, then by exit.
  std::map<char, char> back = {{'N', 'S'}, {'E', 'W'}, {'S', 'N'}, {'W', 'E'}};
  char cameBy = 0;

  // It is given the dungeon's settings, and a seed for your own random choices.
  void start(Values&) {}

  // `see` holds event, row, col, exits, smell, quiver, arrows, diamonds, rubies and sapphires.
  // Returns a move like "m n", "p" to pick, a shot like "s n 1", or "q" to quit.
  std::string act(Values& see) {
    auto& used = uses[{see["row"], see["col"]}];
    if (see["event"] == "moved" || see["event"] == "escaped") used[cameBy]++;
    if (see["arrows"] != "0" || see["diamonds"] != "0") return "p";
    char best = see["exits"][0];
    for (char exit : see["exits"]) {
      if (used[exit] < used[best]) best = exit;
    }
    const std::string side(1, static_cast<char>(std::tolower(best)));
    const bool risky = see["smell"] == "pungent" && used[best] == 0;
    // It takes two hits to kill.
    const bool clear = see["event"] == "miss" || see["event"] == "killed";
    if (risky && see["quiver"] != "0" && !clear) return "s " + side + " 1";
    used[best]++;
    cameBy = back[best];
    return "m " + side;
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
