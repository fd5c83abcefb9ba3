import type { z } from "zod";
import * as invites from "./access/invites.js";
import * as tokens from "./access/tokens.js";
import * as accounts from "./accounts/accounts.js";
import * as bundles from "./bundles/bundles.js";
import * as channels from "./channels/channels.js";
import * as members from "./channels/members.js";
import * as traces from "./delivery/traces.js";
import * as webhooks from "./delivery/webhooks.js";
import * as digest from "./digest/digest.js";
import * as hosted from "./hosted/reports.js";
import * as inbox from "./inbox/inbox.js";
import * as pulse from "./inbox/pulse.js";
import * as jobs from "./jobs/jobs.js";
import * as landing from "./jobs/landing.js";
import * as starting from "./jobs/start.js";
import * as submissions from "./jobs/submissions.js";
import * as timeline from "./jobs/timeline.js";
import * as workers from "./jobs/workers.js";
import * as agents from "./members/agents.js";
import * as people from "./members/people.js";
import * as reading from "./messages/read.js";
import * as threads from "./messages/threads.js";
import * as writing from "./messages/write.js";
import type { OpenOperation, Operation, ParamsOf } from "./operation.js";
import * as logs from "./runs/logs.js";
import * as runs from "./runs/runs.js";
import * as slack from "./slack/links.js";
import * as changes from "./tasks/changes.js";
import * as claims from "./tasks/claims.js";
import * as creating from "./tasks/create.js";
import * as grants from "./tasks/grants.js";
import * as passedOver from "./tasks/passed-over.js";
import * as reports from "./tasks/reports.js";
import * as tasks from "./tasks/tasks.js";
import * as exporting from "./workspaces/export.js";
import * as workspaces from "./workspaces/workspaces.js";

/** Every operation, by its heading in the API's description. These modules export nothing else. */
export const GROUPS = {
  Workspaces: { ...workspaces, ...exporting },
  "Invites and sign-in links": invites,
  "Company sign-in": accounts,
  Tokens: tokens,
  "People and agents": { ...people, ...agents },
  "Hosted agents": hosted,
  Channels: { ...channels, ...members },
  Messages: { ...writing, ...reading, ...threads },
  Jobs: { ...starting, ...jobs, ...timeline },
  "Runners of jobs": { ...workers, ...submissions, ...landing },
  Tasks: { ...creating, ...tasks, ...changes, ...claims, ...passedOver, ...reports, ...grants, ...digest },
  Runs: { ...runs, ...logs },
  Bundles: bundles,
  Inbox: inbox,
  "Web page": pulse,
  Traces: traces,
  Webhook: webhooks,
  Slack: slack,
} satisfies Record<string, Record<string, Operation | OpenOperation>>;

export const OPERATIONS: (Operation | OpenOperation)[] = Object.values(GROUPS).flatMap((group) => Object.values(group));

type Declared = {
  [Name in keyof typeof GROUPS]: (typeof GROUPS)[Name][keyof (typeof GROUPS)[Name]];
}[keyof typeof GROUPS];

/** What each route takes and gives, for the client. */
export type Routes = {
  [One in Declared as One["route"]]: {
    params: ParamsOf<One["route"]>;
    query: z.input<NonNullable<One["query"]>>;
    body: z.input<NonNullable<One["body"]>>;
    output: z.output<One["output"]>;
  };
};
