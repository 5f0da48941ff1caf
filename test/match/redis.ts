import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { onTestFinished } from "vitest";
import { scratch } from "../support/cli.js";
import { findTool } from "../support/tools.js";
import { until } from "./support.js";

export const PASSWORD = "s3cret/w@rd";

export const addressOf = (port, password = PASSWORD) => `redis://:${encodeURIComponent(password)}@127.0.0.1:${port}`;

/** A loopback port that this test has just opened and closed. */
export async function closedPort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A Redis of the test's own, with a password. It saves nothing, so a restart loses all that it held. */
export async function startRedis(port, more = {}) {
  port ??= await closedPort();
  const settings = { port, bind: "127.0.0.1", save: "", dir: scratch(), requirepass: PASSWORD, ...more };
  const server = spawn(
    findTool("redis"),
    Object.entries(settings).flatMap(([name, value]) => [`--${name}`, `${value}`]),
  );
  const ended = once(server, "close");
  const kill = async () => {
    server.kill("SIGKILL");
    await ended;
  };
  onTestFinished(kill);
  let log = "";
  server.stdout.on("data", (text) => (log += text));
  await until(() => log.includes("Ready to accept connections"));
  return { port, pid: server.pid, address: addressOf(port), kill };
}
