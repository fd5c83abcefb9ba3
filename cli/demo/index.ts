import { setTimeout as delay } from "node:timers/promises";
import { stopSignal } from "../exec/context.js";
import { CliError } from "../failures/errors.js";
import type { CommonOptions } from "../input/options.js";
import { count, until } from "../output/format.js";
import { advise, print, printResult } from "../output/print.js";
import { quoted, safeLine } from "../output/safe-text.js";
import { play } from "./script.js";
import type { Beat, Tell } from "./stage.js";
import { DemoWorkspaces } from "./workspaces.js";

const PAUSE_MS: Record<Beat["kind"], number> = {
  scene: 600,
  message: 800,
  remark: 1000,
  refusal: 2000,
  notice: 2000,
  command: 600,
  output: 1500,
};
const NO_TEMPORAL_UI = "(no link: the server needs CONSTELLATION_TEMPORAL_UI_URL)";

export async function showDemo(options: CommonOptions): Promise<void> {
  const demos = new DemoWorkspaces();
  adviseOfKept(options, (await demos.eraseAll()).kept);
  const { workspace, owner } = await demos.create();
  if (!options.json) {
    await print(`Scripted agents, in the throw-away workspace "${workspace.name}".`);
    await print("No model runs: their lines are fixed. All else is real.");
  }

  const beats: Beat[] = [];
  const signal = stopSignal();
  const tell: Tell = async (beat) => {
    signal.throwIfAborted();
    beats.push(beat);
    if (options.json) return;
    await print(formatBeat(beat));
    if (process.stdout.isTTY) await delay(PAUSE_MS[beat.kind], undefined, { signal });
  };
  const { question, last } = await play(owner, tell, signal).catch((error) => {
    throw signal.aborted ? new CliError("interrupted", "The demo was stopped.") : error;
  });

  const [signIn, delivery, chain] = await Promise.all([
    owner.createLink(),
    owner.delivery(question.id),
    owner.chain(last.threadId),
  ]);
  const links = { web: signIn.url, message: delivery.traceUrl, chain: chain.traceUrl };
  const closing = [
    "\nLook at it",
    `  The web page, as the demo's owner (signs in once, and ends ${until(signIn.expiresAt)}):`,
    `    ${links.web}`,
    "  The question's delivery, in Temporal:",
    `    ${links.message ?? NO_TEMPORAL_UI}`,
    "  The chain that was stopped, in Temporal:",
    `    ${links.chain ?? NO_TEMPORAL_UI}`,
  ];
  await printResult(options, { workspace, beats, links }, closing.join("\n"));
  advise(options, "\nThe next demo erases this workspace, and so does: constellation demo --remove");
}

export async function removeDemo(options: CommonOptions): Promise<void> {
  const result = await new DemoWorkspaces().eraseAll();
  await printResult(options, result, `Erased ${count(result.erased.length, "demo workspace")}.`);
  adviseOfKept(options, result.kept);
}

function adviseOfKept(options: CommonOptions, ids: string[]): void {
  for (const id of ids) {
    advise(options, `Kept a demo that this machine is signed in to. To leave: constellation logout --workspace ${id}`);
  }
}

function formatBeat(beat: Beat): string {
  switch (beat.kind) {
    case "scene":
      return `\n== ${beat.text} ==`;
    case "command":
      return `$ ${beat.text}`;
    case "output":
      return beat.text;
    case "remark":
      return `(${safeLine(beat.text)})`;
    case "message": {
      const { author, hop, text } = beat.message;
      return `${beat.speaker ?? `${author.display}, hop ${hop}`}\n${quoted(text)}`;
    }
    case "refusal":
      return `The server refuses ${beat.to}\n${quoted(beat.text)}`;
    case "notice":
      return `The server tells ${beat.to}, their owner\n${quoted(beat.text)}`;
  }
}
