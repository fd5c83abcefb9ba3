import { ERRORS, type ErrorCode } from "./errors.js";

const ACTS = {
  account: ["link", "refuse", "sign_in", "unlink"],
  agent: ["host", "pause", "register", "remove", "rename", "resume"],
  bundle: ["share"],
  channel: ["archive", "create", "join", "leave", "topic", "unarchive"],
  grant: ["create", "revoke"],
  inbox: ["ack", "mark_read"],
  invite: ["accept", "create", "revoke"],
  job: ["allow", "cancel", "done", "finish", "join", "pause", "resume", "start"],
  link: ["accept", "create"],
  message: ["escalate", "expire", "retract", "send"],
  person: ["remove", "update"],
  profile: ["update"],
  refusal: ["budget"],
  slack: ["link", "unlink", "update"],
  task: [
    "cancel",
    "claim",
    "create",
    "done",
    "edit",
    "fail",
    "land",
    "lapse",
    "release",
    "reopen",
    "return",
    "submit",
    "wake",
  ],
  thread: ["give_up", "resume"],
  token: ["create", "revoke"],
  turn: ["call", "fail"],
  webhook: ["disable", "remove", "set"],
  workspace: ["create", "update"],
} as const;

export type AuditAction =
  | { [Subject in keyof typeof ACTS]: `${Subject}.${(typeof ACTS)[Subject][number]}` }[keyof typeof ACTS]
  | `refusal.${ErrorCode}`;

export const AUDIT_ACTIONS: string[] = [
  ...Object.entries(ACTS).flatMap(([subject, acts]) => acts.map((act) => `${subject}.${act}`)),
  ...Object.entries(ERRORS).flatMap(([code, kind]) => ("guardrail" in kind ? `refusal.${code}` : [])),
];

/** The actions that are called this, or that have it as their first or second part. */
export function actionsCalled(name: string): string[] {
  return AUDIT_ACTIONS.filter((action) => action === name || action.split(".").includes(name));
}
