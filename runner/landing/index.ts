export { type Bench, checkBase } from "./checker.js";
export { Lander } from "./lander.js";
export type { LanderContext } from "./reports.js";
export { runStep } from "./step.js";
