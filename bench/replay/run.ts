// `npm run replay -- [REPOSITORY] [--as bundles|job] [--last N] [--uncommitted] [--span N]`, against a server of its own.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import type { ConstellationClient } from "../../client/index.js";
import { Rig } from "../rig.js";
import { replayHistory } from "./history.js";
import { replayAsJob } from "./job.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    as: { type: "string" },
    uncommitted: { type: "boolean" },
    last: { type: "string" },
    span: { type: "string" },
  },
});
const [last, span] = [values.last, values.span].map((text) => (text === undefined ? undefined : Number(text)));
if ([last, span].some((number) => number !== undefined && !(Number.isInteger(number) && number > 0))) {
  console.error("--last and --span take a whole number from 1.");
  process.exit(2);
}
const ways = Object.entries({ bundles: asBundles, job: asJob }).filter(([name]) => name === (values.as ?? name));
if (ways.length === 0) {
  console.error("--as takes bundles or job.");
  process.exit(2);
}
const repository = resolve(process.env.INIT_CWD ?? ".", positionals[0] ?? ".");

const rig = await Rig.start();
// Postgres and Temporal do not get the terminal's Ctrl-C.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void rig.stop().then(() => process.exit(1)));
try {
  await rig.withServer(async (server) => {
    for (const [, isRight] of ways) if (!(await isRight(await server.workspace()))) process.exitCode = 1;
  });
} finally {
  await rig.stop();
}

async function asBundles(owner: ConstellationClient): Promise<boolean> {
  const totals = { same: 0, refused: 0, wrong: 0, redacted: 0 };
  const options = { uncommitted: values.uncommitted, last, span };
  for await (const { commit, outcome, redacted, detail } of replayHistory(owner, repository, options)) {
    totals[outcome]++;
    if (redacted > 0) totals.redacted++;
    if (outcome !== "same") console.log(`${commit.slice(0, 7)} ${outcome}: ${detail}`);
  }
  console.log(
    `As bundles: ${totals.same} the same, ${totals.refused} refused, ${totals.wrong} wrong. Redaction touched ${totals.redacted}.`,
  );
  return totals.wrong === 0;
}

async function asJob(owner: ConstellationClient): Promise<boolean> {
  const { tasks, changes, landed, approvals, tree, wantedTree, unfinished } = await replayAsJob(owner, repository, {
    last,
  });
  if (unfinished) console.log(unfinished);
  const verdict = tree === wantedTree ? "the repository's" : `WRONG: the repository's is ${wantedTree}`;
  console.log(
    `As a job: ${tasks} tasks, ${changes} with a change, ${landed} landed, ${approvals} after an approval. The tree ${tree} is ${verdict}.`,
  );
  return !unfinished && tree === wantedTree && landed === changes;
}
