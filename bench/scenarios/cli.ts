import { spawnSync } from "node:child_process";
import { TEXT } from "../floors.js";
import { median, report } from "../measure.js";
import { CLI, type Rig } from "../rig.js";

const RUNS = 41;

/** The two commands take turns, so that a change in load falls on both. The CLI reads its stored credentials. */
export function cli(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    // Nothing else is inherited: NODE_EXTRA_CA_CERTS, for one, slows both commands and flatters the ratio.
    const env = { CONSTELLATION_HOME: server.env.CONSTELLATION_HOME };
    const time = (...args: string[]): number => {
      const start = performance.now();
      const { status, stderr } = spawnSync(process.execPath, args, { env });
      if (status !== 0) throw new Error(String(stderr));
      return performance.now() - start;
    };
    const { token } = JSON.parse(
      String(spawnSync(process.execPath, [CLI, "agent", "add", "other", "--remote", "--json"], { env }).stdout),
    );
    for (let count = 0; count < 3; count++) await server.client(token).send("general", { text: TEXT });

    const runs = Array.from({ length: RUNS }, () => ({ node: time("-e", "0"), inbox: time(CLI, "inbox") }));
    const [measured, floor] = [median(runs.map(({ inbox }) => inbox)), median(runs.map(({ node }) => node))];
    report({
      work: "`constellation inbox` with three entries, p50",
      unit: "ms",
      measured,
      floor,
      against: "`node -e 0`",
      atMost: 2,
    });
  });
}
