import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const suffix = process.platform === "win32" ? ".exe" : "";
const folders = (process.env.PATH ?? "").split(delimiter);

/** The outside programs that some tests need. */
export const TOOLS = {
  chromium: {
    names: ["chromium", "chromium-browser", "google-chrome", "chrome"],
    setting: "FOGWALK_CHROMIUM",
    tests: "the browser tests",
    install: "install Chromium (apt install chromium), or set FOGWALK_CHROMIUM to a browser's path",
  },
  firefox: {
    names: ["firefox-esr", "firefox"],
    setting: "FOGWALK_FIREFOX",
    tests: "the Firefox tests",
    install: "install Firefox (apt install firefox-esr), or set FOGWALK_FIREFOX to its path",
  },
  redis: { names: ["redis-server"], tests: "the queue tests", install: "install Redis (apt install redis-server)" },
  cpp: { names: ["c++", "g++", "clang++"], tests: "the C++ and plug-in tests", install: "install g++ or clang++" },
  bubblewrap: { names: ["bwrap"], tests: "the sandbox tests", install: "install bubblewrap (apt install bubblewrap)" },
  make: { names: ["make"], tests: "the tests of a whole class", install: "install make (apt install make)" },
  cmake: { names: ["cmake"], tests: "the tests of a whole class", install: "install CMake (apt install cmake)" },
  java: { names: ["javac"], tests: "the Java starter tests", install: "install a JDK" },
  python: { names: ["python3"], tests: "the Python tests", install: "install Python 3" },
};

/** A tool's path, or undefined: `describe.skipIf(!findTool("redis"))`. */
export function findTool(tool) {
  const { names, setting } = TOOLS[tool];
  if (setting && process.env[setting]) return process.env[setting];
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
}
