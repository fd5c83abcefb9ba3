import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { ConstellationClient } from "../../client/client.js";
import { isUnavailable } from "../../client/requester.js";
import { RUN_LOG, RUN_PULSE_SECONDS } from "../../domain/runs/limits.js";
import type { NewRun, RunUsage } from "../../domain/schemas/runs.js";
import { homeFolder } from "../../home/folder.js";
import type { OutputStream } from "../processes/output.js";
import { persist } from "../runner.js";
import { DiskLog } from "./disk-log.js";
import { LogUpload } from "./log-upload.js";
import type { RunOrder, RunRecord, Verdict } from "./run.js";

const UPLOAD_MS = 750;
/** Output that is younger waits for the next upload. */
const FRESH_MS = 250;
const SHARE_POLL_MS = 2000;
/** How long a runner that is stopping waits for the server. */
const PARTING_MS = 5000;
const LONGEST_REFUSAL = 1000;

type Surroundings = Pick<RunOrder, "folder" | "signal" | "log">;

/** Keeps a run's record and log on the server up to date, and a copy of the log on disk. It never holds the run up. */
export class Recording {
  private readonly upload: LogUpload;
  private readonly disk: DiskLog;
  private readonly stop = new AbortController();
  private following?: Promise<unknown>;
  private readonly said = new Set<string>();
  private told: RunUsage = {};

  /** Gives nothing if the job's budget is spent. While other runs hold all that is left of it, this waits. */
  static async start(
    { client, taskId, claim }: RunRecord,
    run: Omit<NewRun, "claim">,
    around: Surroundings,
  ): Promise<Recording | undefined> {
    const { signal } = around;
    const sending = { idempotencyKey: randomUUID(), signal };
    for (;;) {
      const start = await persist(() => client.startRun(taskId, { ...run, claim }, sending), signal);
      if (start.id !== null) return new Recording(client, start.id, start.budgetUsd ?? undefined, around);
      if (start.budget === "spent") return undefined;
      await sleep(SHARE_POLL_MS, undefined, { signal });
    }
  }

  private constructor(
    private readonly client: ConstellationClient,
    private readonly id: string,
    readonly budgetUsd: number | undefined,
    private readonly around: Surroundings,
  ) {
    this.upload = new LogUpload(id, around.folder);
    this.disk = new DiskLog(join(homeFolder(), "runs"), id, (error) => this.say("is not kept on disk", error));
  }

  add(stream: OutputStream, chunk: Buffer, shareable: Buffer): void {
    this.disk.add(chunk);
    this.upload.backlog.add(stream, shareable);
  }

  /** Until `end`. So a run whose runner dies has been charged what it showed. */
  follow(usage: () => RunUsage): void {
    const { signal } = this.stop;
    const client = this.client.with({ signal, retries: 0 });
    const lostTouch = (error: Error): undefined => {
      if (!signal.aborted && !isUnavailable(error)) this.say("is not fully recorded", error);
    };
    this.following = Promise.allSettled([
      this.keepUploading(client, lostTouch),
      this.keepPulsing(client, usage, lostTouch),
    ]);
  }

  async end(
    { outcome, reason, refused }: Pick<Verdict, "outcome" | "reason" | "refused">,
    usage: RunUsage,
  ): Promise<void> {
    this.stop.abort();
    await this.following;
    this.upload.backlog.endLines();
    const lastWords = Buffer.from(reason === "" ? "" : `${reason}\n`);
    this.add("stderr", lastWords, lastWords);

    const patience = new AbortController();
    const hurry = (): unknown => setTimeout(() => patience.abort(), PARTING_MS).unref();
    const { signal } = this.around;
    if (signal.aborted) hurry();
    signal.addEventListener("abort", hurry);
    const client = this.client.with({ signal: patience.signal });
    const insist = (call: () => Promise<unknown>): Promise<unknown> =>
      persist(call, patience.signal).catch((error) => this.say("is not fully recorded", error));
    // The cost does not wait for the log. The end does, since whoever follows the log stops at it.
    await Promise.all([
      insist(() => this.upload.sendRest(client)),
      isDeepStrictEqual(usage, this.told) || insist(() => client.updateRun(this.id, { usage })),
      this.disk.close(),
    ]);
    const storable = refused.map((text) => text.slice(0, LONGEST_REFUSAL).replaceAll("\0", "").toWellFormed());
    await insist(() => client.updateRun(this.id, { usage, outcome, refused: storable }));
    signal.removeEventListener("abort", hurry);
  }

  private async keepUploading(client: ConstellationClient, lostTouch: (error: Error) => undefined): Promise<never> {
    const { backlog } = this.upload;
    for (let sent = 0; ; ) {
      // A flood goes at one piece a second, and most of it never leaves this machine.
      await sleep(Math.max(UPLOAD_MS, (1000 * sent) / RUN_LOG.pieceLength), undefined, this.stop);
      const settled = backlog.total;
      await sleep(FRESH_MS, undefined, this.stop);
      sent = (await this.upload.send(client, backlog.total - settled).catch(lostTouch)) ?? 0;
    }
  }

  /** A charge takes the tasks' lock, so only the first figures go at once. */
  private async keepPulsing(
    client: ConstellationClient,
    readUsage: () => RunUsage,
    lostTouch: (error: Error) => undefined,
  ): Promise<never> {
    for (let seconds = 1; ; seconds++) {
      await sleep(1000, undefined, this.stop);
      const usage = readUsage();
      const hasNewFigure = Object.keys(usage).length > Object.keys(this.told).length;
      if (!hasNewFigure && seconds % RUN_PULSE_SECONDS > 0) continue;
      await client.updateRun(this.id, { usage }).then(() => {
        this.told = usage;
      }, lostTouch);
    }
  }

  private say(what: string, { name, message }: Error): void {
    const cause = name === "AbortError" ? "The server did not answer in time." : message;
    if (!this.said.has(what)) this.around.log.note(`Run ${this.id} ${what}. ${cause}`);
    this.said.add(what);
  }
}
