// `npm run replay -- [REPOSITORY] [--uncommitted] [--last N] [--span N]`, against a server of its own.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Rig } from "../rig.js";
import { replayHistory } from "./history.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { uncommitted: { type: "boolean" }, last: { type: "string" }, span: { type: "string" } },
});
const [last, span] = [values.last, values.span].map((text) => (text === undefined ? undefined : Number(text)));
if ([last, span].some((number) => number !== undefined && !(Number.isInteger(number) && number > 0))) {
  console.error("--last and --span take a whole number from 1.");
  process.exit(2);
}
const repository = resolve(process.env.INIT_CWD ?? ".", positionals[0] ?? ".");

const rig = await Rig.start();
// Postgres and Temporal do not get the terminal's Ctrl-C.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void rig.stop().then(() => process.exit(1)));
try {
  await rig.withServer(async (server) => {
    const totals = { same: 0, refused: 0, wrong: 0, redacted: 0 };
    const options = { uncommitted: values.uncommitted, last, span };
    for await (const { commit, outcome, redacted, detail } of replayHistory(
      await server.workspace(),
      repository,
      options,
    )) {
      totals[outcome]++;
      if (redacted > 0) totals.redacted++;
      if (outcome !== "same") console.log(`${commit.slice(0, 7)} ${outcome}: ${detail}`);
    }
    console.log(
      `${totals.same} the same, ${totals.refused} refused, ${totals.wrong} wrong. Redaction touched ${totals.redacted}.`,
    );
    if (totals.wrong > 0) process.exitCode = 1;
  });
} finally {
  await rig.stop();
}
