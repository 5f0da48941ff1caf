import "../agents/support.js";
import { once } from "node:events";
import { cpSync, existsSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { resolveEntrants } from "../../src/arena/agents/entrant.js";
import { DEFAULT_LIMITS } from "../../src/arena/agents/limits.js";
import { AgentVersion } from "../../src/arena/agents/version.js";
import { PREFIX, queueOf, sendHeartbeat, workerAgentOf } from "../../src/arena/queue/messages.js";
import { play } from "../../src/core/play/referee.js";
import { maze } from "../../src/worlds/maze/index.js";
import { houseText, parsed } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import { addressOf, closedPort, PASSWORD, startRedis } from "./redis.js";
import { agents, GATE, isAlive, lane, lanes, node, PATIENT, shellWalker, until, walker, workshop } from "./support.js";

const WALKER = agents(node("walker", "walker.cjs"));
const RANDOM = (await resolveEntrants(["random"], [maze])).map((entrant) =>
  workerAgentOf(new AgentVersion(entrant), [maze]),
);
const MATCH = ["maps", ...WALKER, ...PATIENT];

async function cluster(files, settings) {
  const redis = await startRedis(undefined, settings);
  const shop = workshop({ "walker.cjs": walker(), ...files });
  const queue = ["--queue", redis.address];
  return {
    ...shop,
    redis,
    startWorker: (...args) => shop.start(["worker", ...queue, "--jobs", "1", ...args]),
    startMatch: (...args) => shop.start(["match", ...queue, "--out", "out", ...args]),
    connect() {
      const connection = new Redis(redis.address, { maxRetriesPerRequest: null });
      onTestFinished(() => connection.disconnect());
      return { connection, prefix: PREFIX };
    },
    async expectSameAsPool(match, args = MATCH) {
      expect(await match.ended, match.stderr).toBe(0);
      expect(shop.match(...args, "--out", "pool").stdout).toBe(match.stdout);
      expect(shop.contents()).toEqual(shop.contents("pool"));
    },
  };
}

/** A match of four games, held up in its third. */
async function heldCluster() {
  const lab = await cluster({ ...lanes(4), [GATE]: "2" });
  const worker = lab.startWorker(...WALKER);
  const match = lab.startMatch(...MATCH);
  await until(() => lab.started().length === 3 && lab.results().length === 2);
  return { ...lab, worker, match, open: () => rmSync(lab.path(GATE)) };
}

describe.skipIf(!findTool("redis"))("a match through Redis", () => {
  test("waits for workers that have its agents, and gives what the pool gives", async () => {
    const lab = await cluster(lanes(2));
    for (const world of ["vacuum", "dungeon"]) lab.run("generate", world, "--count", "1", "--size", "8", "--seed", "1");
    const args = [...MATCH, ...agents("random", "baseline"), "--seeds", "2", "--outputs"];
    const match = lab.startMatch(...args);
    await until(() => match.stderr.includes("No worker has the agent baseline, random or walker."));
    lab.startWorker(...agents("random", "baseline"));
    await until(() => match.stderr.includes("No worker has the agent walker.") && lab.results().length === 16);
    const bare = `redis://127.0.0.1:${lab.redis.port}`;
    lab.start(["worker", "--queue", bare, ...WALKER, ...agents("random")], { FOGWALK_REDIS_PASSWORD: PASSWORD });
    await lab.expectSameAsPool(match, args);
    expect(match.stderr).not.toContain("A worker");
    expect(await lab.connect().connection.keys("*game-*")).toEqual([]);
  });

  test.skipIf(!findTool("bubblewrap"))("with --sandbox, waits for a worker that hides the match's folder", async () => {
    const bot = `echo "#" $(grep -ls . bot.sh maps/1.maze out/match.json)\n${shellWalker("R")}`;
    const lab = await cluster({ ...lanes(1), "bot.sh": bot });
    const mine = agents("mine=sh bot.sh");
    lab.startWorker(...mine);
    const match = lab.startMatch("maps", ...mine, "--sandbox");
    await until(() => match.stderr.includes("A worker was started without --sandbox"));
    await match.kill();
    rmSync(lab.path("out"), { recursive: true });
    const worker = lab.startWorker(...mine, "--sandbox");
    await until(() => worker.stderr.includes("Ready"));
    expect(await lab.startMatch("maps", ...mine, "--sandbox").ended).toBe(0);
    expect(JSON.parse(lab.read(`out/${lab.results()[0].replay}`)).remarks).toEqual([[0, "bot.sh"]]);
  });

  test("is played through a Redis in cluster mode", async () => {
    const lab = await cluster(lanes(2), { "cluster-enabled": "yes", "cluster-port": await closedPort() });
    const { connection } = lab.connect();
    await connection.cluster("ADDSLOTSRANGE", 0, 16_383);
    await until(async () => (await connection.cluster("INFO")).includes("cluster_state:ok"));
    lab.startWorker(...WALKER);
    await lab.expectSameAsPool(lab.startMatch(...MATCH));
  });

  test("loses no game when a worker is killed in the middle of one", async () => {
    const lab = await heldCluster();
    await lab.worker.kill();
    await until(() => !lab.started().some(isAlive));
    lab.open();
    lab.startWorker(...WALKER);
    await lab.expectSameAsPool(lab.match);
  });

  test("loses no game when Redis restarts with nothing saved", async () => {
    const lab = await heldCluster();
    await lab.redis.kill();
    await until(() => [lab.match, lab.worker].every(({ stderr }) => stderr.includes("Lost Redis at 127.0.0.1:")));
    lab.open();
    await startRedis(lab.redis.port);
    await lab.expectSameAsPool(lab.match);
    expect(lab.match.stderr + lab.worker.stderr).not.toMatch(/s3cret|\n\s+at /);
  });

  test("loses no game when Redis evicts its lists or its jobs", async () => {
    const lab = await cluster({ ...lanes(6), [GATE]: "1" });
    const { connection } = lab.connect();
    lab.startWorker(...WALKER);
    const match = lab.startMatch(...MATCH);
    await until(() => lab.started().length === 2);
    const [list] = await connection.keys("*:wait");
    expect(await connection.del(list)).toBe(1);
    await until(async () => (await connection.llen(list)) === 4);
    expect(await connection.del(...(await connection.keys("*:game-[45]-*")))).toBe(2);
    rmSync(lab.path(GATE));
    await lab.expectSameAsPool(match);
  });

  test("says that Redis is frozen, and carries on when it thaws", async () => {
    const lab = await heldCluster();
    process.kill(lab.redis.pid, "SIGSTOP");
    await until(() => [lab.match, lab.worker].every(({ stderr }) => /Lost Redis .* does not answer/.test(stderr)));
    process.kill(lab.redis.pid, "SIGCONT");
    lab.open();
    await lab.expectSameAsPool(lab.match);
  });

  test("plays again under changed rules, on a worker that has only a copy of the agent", async () => {
    const lab = await cluster({ "maps/h.house": houseText(["D99"], 200, 6) });
    const elsewhere = workshop();
    cpSync(lab.path("walker.cjs"), elsewhere.path("walker.cjs"));
    const entered = [...WALKER, ...agents("baseline")];
    elsewhere.start(["worker", "--queue", lab.redis.address, "--jobs", "1", ...entered]);
    expect(await lab.startMatch("maps", ...entered, ...PATIENT).ended).toBe(0);
    const [standard] = lab.results();
    const args = ["maps", ...entered, ...PATIENT, "--rule", "charge=1/2"];
    const match = lab.startMatch(...args);
    await lab.expectSameAsPool(match, args);
    expect(match.stderr).toMatch(/\n2 games to play\./);
    expect(match.stderr).not.toContain("A worker");
    expect(lab.results()[0].score).toBeLessThan(standard.score);
  });

  /** A worker whose copy of the agent is edited once it has started. */
  async function spoiltWorker(lab) {
    const elsewhere = workshop({ "walker.cjs": walker() });
    const worker = elsewhere.start(["worker", "--queue", lab.redis.address, "--jobs", "1", ...WALKER]);
    await until(() => worker.stderr.includes("Ready to play"));
    elsewhere.write("walker.cjs", walker("L"));
  }

  test("hands a game that one worker cannot play to another", async () => {
    const lab = await cluster({ ...lanes(3), [GATE]: "0" });
    await spoiltWorker(lab);
    const sound = lab.startWorker(...WALKER);
    await until(() => sound.stderr.includes("Ready to play"));
    const match = lab.startMatch(...MATCH);
    await until(() => match.stderr.includes("A worker gave back a game of walker. walker.cjs has changed since"));
    rmSync(lab.path(GATE));
    await lab.expectSameAsPool(match);
  });

  test("stops with the cause and the advice, and records nothing, when the only worker's cache is broken", async () => {
    const lab = await cluster({ ...lanes(3), "bot.js": 'export default () => ({ act: () => "R" });' });
    const cache = { FOGWALK_CACHE: lab.path(".cache") };
    const worker = lab.start(["worker", "--queue", lab.redis.address, "--jobs", "1", ...agents("bot.js")], cache);
    await until(() => worker.stderr.includes("Ready to play"));
    rmSync(cache.FOGWALK_CACHE, { recursive: true });
    const match = lab.startMatch("maps", ...agents("bot.js"), ...PATIENT);
    expect([await match.ended, match.stderr]).toEqual([1, expect.stringMatching(/No worker can play bot\. .*cache/)]);
    expect(lab.results()).toEqual([]);
  });

  test("plays no game twice when the match restarts", async () => {
    const lab = await heldCluster();
    await lab.match.kill();
    lab.open();
    const again = lab.startMatch(...MATCH, "--resume");
    await again.ended;
    expect(lab.started()).toHaveLength(4);
    await lab.expectSameAsPool(again);
  });

  test("is played by the worker's own agent of that label, and says so where the commands differ", async () => {
    const lab = await cluster(lanes(1));
    lab.startWorker(...agents("walker=baseline"));
    const match = lab.startMatch(...MATCH);
    expect(await match.ended).toBe(0);
    expect(match.stderr).toContain("A worker runs walker by another command");
    expect(lab.started()).toEqual([]);
  });

  test("gives no game to a worker that has another version of the agent", async () => {
    const lab = await cluster({ ...lanes(2), "helper.cjs": "1" });
    const stale = lab.startWorker(...WALKER);
    await until(() => stale.stderr.includes("Ready to play"));
    lab.write("helper.cjs", "2");
    const match = lab.startMatch(...MATCH);
    await until(() =>
      /another version of walker.*differ in helper\.cjs.*No worker has the agent walker/s.test(match.stderr),
    );
    expect(lab.started()).toEqual([]);
    lab.startWorker(...WALKER);
    await lab.expectSameAsPool(match);
  });

  test("a worker gives back what is not a game of one of its agents", async () => {
    const lab = await cluster();
    const queue = new Queue(queueOf(RANDOM), lab.connect());
    const game = { world: "maze", map: lane(1), agent: "random", seed: 1, agentSeed: 1, limits: DEFAULT_LIMITS };
    const words = [process.execPath, "walker.cjs"];
    const jobs = await queue.addBulk(
      [
        "rubbish",
        { ...game, agent: words.join(" ") },
        { ...game, world: "moon" },
        { ...game, map: "?" },
        { ...game, entrant: { kind: "command", words } },
      ].map((data) => ({ name: "game", data })),
    );
    const worker = lab.startWorker(...agents("random"));
    await until(() => jobs[4].isCompleted());
    expect(await queue.getFailedCount()).toBe(4);
    await until(() => /not a game.*has no agent.*no world "moon".*map is not valid/s.test(worker.stderr));
    expect(lab.started()).toEqual([]);
  });

  const replayOf = ({ map, seed, agent }) =>
    play(maze, parsed(maze, map), maze.agents.random, { seed, record: agent }).replay;
  const answer = (replay) => ({ replay: JSON.stringify(replay) });

  test.each([
    ["rubbish", () => 7, "The answer is not a replay."],
    ["an easier map", (job) => answer(replayOf({ ...job, map: lane(1) })), "The replay is of another game."],
    [
      "a false score",
      (job) => answer({ ...replayOf(job), ending: { ...replayOf(job).ending, score: 0 } }),
      "gives score as",
    ],
  ])("does not count an answer with %s", async (_, respond, message) => {
    const lab = await cluster({ "far.maze": lane(9) });
    const options = lab.connect();
    const faulty = new Worker(queueOf(RANDOM), async ({ data }) => respond(data), options);
    const match = lab.startMatch("far.maze", ...agents("random"));
    await until(async () => {
      await sendHeartbeat(options.connection, "faulty", { agents: RANDOM, jobs: 1 });
      return match.stderr.includes("The workers failed 3 times");
    });
    await faulty.close(true);
    expect([await match.ended, match.stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(lab.results()).toEqual([]);
  });

  test("names a wrong password as the cause, without showing it", async () => {
    const { redis, run } = await cluster();
    const { status, stderr } = run("worker", "--queue", addressOf(redis.port, "s3cret"), ...agents("random"));
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^Cannot reach Redis at .*WRONGPASS.*\n$/)]);
    expect(stderr).not.toContain("s3cret");
  });
});

describe.each([[["worker"]], [["match", "maps", "--out", "out"]]])("%j with no Redis", (command) => {
  const args = [...command, ...agents("random")];

  test("says that the connection was refused", async () => {
    const port = await closedPort();
    const { run, path } = workshop(lanes(1));
    const stderr = `Cannot reach Redis at 127.0.0.1:${port}: connection refused.\n`;
    expect(run(...args, "--queue", addressOf(port))).toEqual({ status: 1, stdout: "", stderr });
    expect(existsSync(path("out"))).toBe(false);
  });

  test.each([
    [["--queue", "redis://:s3cret@"], "must have the form"],
    [["--queue", "http://:s3cret@127.0.0.1:PORT"], "must have the form"],
    [["--queue", "redis://:s3cret%@127.0.0.1:PORT"], "must have the form"],
    [["--queue", "redis://127.0.0.1:PORT", "--queu=redis://:s3cret@127.0.0.1:PORT"], "unknown option"],
  ])("keeps the password out of its answer to %j", async (mistake, message) => {
    const port = await closedPort();
    const { status, stderr } = workshop(lanes(1)).run(...args, ...mistake.map((word) => word.replace("PORT", port)));
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(stderr).not.toContain("s3cret");
  });
});

test("a server that never answers is given up on", async () => {
  const server = createServer((socket) => socket.on("error", () => {}).resume()).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const worker = workshop().start(["worker", "--queue", addressOf(server.address().port), ...agents("random")]);
  expect([await worker.ended, worker.stderr]).toEqual([1, expect.stringMatching(/: it does not answer\.\n$/)]);
});

test("rediss:// tells the server which name was asked for", async () => {
  const names = [];
  const refuse = (name, done) => done(new Error(`No certificate for name ${names.push(name)}.`));
  const server = createTlsServer({ SNICallback: refuse }).listen(0, "localhost");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const worker = workshop().start([
    "worker",
    "--queue",
    `rediss://localhost:${server.address().port}`,
    ...agents("random"),
  ]);
  expect([await worker.ended, names[0]]).toEqual([1, "localhost"]);
});
