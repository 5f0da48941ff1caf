import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/missing-tools.ts"],
    setupFiles: ["test/support/seed-properties.ts"],
    // Where it is set, reading these certificates is most of each start of Node, and the tests start thousands.
    env: { NODE_EXTRA_CA_CERTS: "" },
    maxWorkers: "100%",
    // Many tests start real processes. These only catch a hang: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
