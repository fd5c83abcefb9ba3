import type { Floors } from "./floors.js";
import { report } from "./measure.js";
import { cliOf, type Rig, type Server } from "./rig.js";

export const UNITS = { liveMs: "ms", burst: "a second", sustained: "a second" };

/** Takes a figure for this checkout, and just before that for the baseline, if there is one. */
export async function besideBaseline(
  rig: Rig,
  { ours, baseline }: Floors,
  name: keyof typeof UNITS,
  measure: (server: Server) => Promise<number>,
): Promise<number> {
  if (baseline) console.log(`${name} of the baseline, then of this checkout:`);
  const floor = baseline ? await rig.withServer(measure, cliOf(baseline)) : undefined;
  const measured = await rig.withServer(measure);
  if (floor !== undefined) report({ work: `Our ${name}`, unit: UNITS[name], measured, floor, against: "the baseline" });
  ours[name] = measured;
  return measured;
}
