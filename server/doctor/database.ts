import { count, duration } from "../../cli/output/format.js";
import { Database } from "../../store/database/database.js";
import { readInstallationId } from "../../store/database/installation.js";
import { asLoginRole, countApplied, countKnown } from "../../store/database/migrate.js";
import { type Backlog, readBacklog } from "../../store/delivery/outbox.js";
import { type Finding, fail, failed, ok, warn } from "./finding.js";

const SLOW_SECONDS = 60;
const STUCK_SECONDS = 15 * 60;

/** Changes nothing. The installation's id is known only if the database is fit to use. */
export async function checkDatabase(url: string): Promise<{ findings: Finding[]; installationId?: string }> {
  const findings: Finding[] = [];
  const db = new Database(url, { poolSize: 1 });
  try {
    const applied = await asLoginRole(url, (client) => {
      findings.push(ok("Postgres", `${client.host}:${client.port}, database ${client.database}`));
      return countApplied(client);
    });
    findings.push(judgeMigrations(applied, countKnown()));
    if (applied !== countKnown()) return { findings };
    findings.push(judgeBacklog(await readBacklog(db)));
    return { findings, installationId: await readInstallationId(db) };
  } catch (error) {
    const reached = findings.length > 0;
    const report = reached ? failed("Database role") : failed("Postgres", "Check that it runs, and DATABASE_URL.");
    return { findings: [...findings, ...report(error)] };
  } finally {
    await db.close();
  }
}

function judgeMigrations(applied: number, known: number): Finding {
  if (applied === known) return ok("Migrations", `all ${known} applied`);
  if (applied === 0)
    return fail(
      "Migrations",
      "The database holds no Constellation data.",
      "Check DATABASE_URL, then start the server.",
    );
  return applied < known
    ? fail("Migrations", `${applied} of ${known} are applied.`, "Restart the server, or run: constellation migrate")
    : fail("Migrations", "A newer Constellation last used this database.", "Upgrade this one.");
}

function judgeBacklog({ waiting, climbing, oldestWaitingSeconds }: Backlog): Finding {
  if (oldestWaitingSeconds < SLOW_SECONDS)
    return ok("Outbox", `${count(waiting, "row")} waiting, ${count(climbing, "ladder")} under way`);
  return (oldestWaitingSeconds < STUCK_SECONDS ? warn : fail)(
    "Outbox",
    `${count(waiting, "row")} waiting, the oldest for ${duration(oldestWaitingSeconds * 1000)}. ` +
      "Inboxes are written, while webhooks, notices and hosted agents are late.",
    "Mend Temporal and the worker. If both are well, read the worker's log or add a worker.",
  );
}
