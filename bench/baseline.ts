import type { Floors } from "./floors.js";
import { figure, median, report } from "./measure.js";
import { cliOf, type Rig, type Server } from "./rig.js";

type Rate = "burst" | "sustained";
type Measure = (server: Server) => Promise<number>;

/** A machine's speed can change by more between two measurements than two checkouts differ. */
const PAIRS = 3;

/** Takes a rate for this checkout. With a baseline, the two take turns, and the medians count. */
export async function besideBaseline(
  rig: Rig,
  { ours, baseline }: Floors,
  name: Rate,
  measure: Measure,
): Promise<number> {
  ours[name] = baseline ? await inTurns(rig, baseline, name, measure) : await rig.withServer(measure);
  return ours[name];
}

async function inTurns(rig: Rig, baseline: string, name: Rate, measure: Measure): Promise<number> {
  const [before, now]: [number[], number[]] = [[], []];
  for (let pair = 0; pair < PAIRS; pair++) {
    before.push(await rig.withServer(measure, cliOf(baseline)));
    now.push(await rig.withServer(measure));
  }
  console.log(`${name}, in turns: the baseline ${before.map(figure).join(", ")}; ours ${now.map(figure).join(", ")}`);
  const measured = median(now);
  report({ work: `Our ${name}`, unit: "a second", measured, floor: median(before), against: "the baseline" });
  return measured;
}
