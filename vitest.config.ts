import { defineConfig } from "vitest/config";

const SLOW = "test/**/*.slow.test.ts";

export default defineConfig({
  test: {
    projects: [
      // These start no process or browser, need no build, and share their modules.
      {
        extends: true,
        test: { name: "quick", include: ["test/**/*.test.ts"], exclude: [SLOW], isolate: false },
      },
      { extends: true, test: { name: "slow", include: [SLOW], globalSetup: ["test/support/missing-tools.ts"] } },
    ],
    setupFiles: ["test/support/seed-properties.ts"],
    // Where it is set, reading these certificates is most of each start of Node, and the tests start thousands.
    env: { NODE_EXTRA_CA_CERTS: "" },
    maxWorkers: "100%",
    // Many tests start real processes. These only catch a hang: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
