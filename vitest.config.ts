import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/missing-tools.ts"],
    setupFiles: ["test/support/seed-properties.ts"],
    maxWorkers: "100%",
    // Many tests start real processes. These only catch a hang: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
