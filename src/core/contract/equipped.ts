import type { ComparableWorld } from "./analysis.js";
import type { ReportingWorld } from "./audit.js";
import type { PageWorld } from "./controls.js";
import type { FuzzableWorld } from "./fuzzing.js";
import type { LearnableWorld } from "./learning.js";
import type { WorldTypes } from "./world.js";

/** A world with what it gives each tool. A tool asks only for its own part. */
export interface EquippedWorld<T extends WorldTypes = WorldTypes>
  extends ComparableWorld<T>,
    FuzzableWorld<T>,
    LearnableWorld<T>,
    PageWorld<T>,
    ReportingWorld<T> {}
