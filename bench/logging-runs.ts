// Records a run for each task id given, as a runner does, and feeds each one's log until it is ended.
import { ConstellationClient, nodeTransport } from "../client/index.js";
import { Recording } from "../runner/runs/recording.js";

const LINES_A_SECOND = 10;

const { CONSTELLATION_URL: url = "", CONSTELLATION_TOKEN: token, CONSTELLATION_HOME: folder = "" } = process.env;
const client = new ConstellationClient({ url, token, transport: nodeTransport });
const around = { folder, signal: new AbortController().signal, log: { note: console.error } };

for (const taskId of process.argv.slice(2)) {
  const recording = await Recording.start({ client, taskId, claim: 1 }, { role: "work" }, around);
  let lines = 0;
  recording?.follow(() => ({ inputTokens: 100 * lines, outputTokens: lines }));
  setInterval(() => {
    const line = Buffer.from(
      `  ✓ src/invoices/rounding.test.ts > keeps the total of ${++lines} lines in step with the ledger (${lines % 17} ms)\n`,
    );
    recording?.add("stdout", line, line);
  }, 1000 / LINES_A_SECOND);
}
console.log("{}");
