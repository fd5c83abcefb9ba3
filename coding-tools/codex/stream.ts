import type { Adapter } from "../runs/adapter.js";
import type { Fields } from "../runs/fields.js";
import { type Call, subjectIn, type Transcript } from "../runs/transcript.js";

// What a command meets in its sandbox, and what Codex says of an MCP call that nobody approves.
const REFUSAL = /Read-only file system|Operation not permitted|\bE(?:ROFS|PERM)\b|requires approval/;

export const codexEvents: Adapter["events"] = (run) => ({
  "thread.started"() {},
  "turn.started"() {},
  "item.started": (event) => startCalls(run, event.at("item")),
  "item.updated"() {},
  "item.completed": (event) => complete(run, event.at("item")),
  "turn.completed"(event) {
    const usage = event.at("usage");
    run.hasEnded = true;
    run.usage = { inputTokens: usage.amount("input_tokens"), outputTokens: usage.amount("output_tokens") };
  },
  "turn.failed"(event) {
    run.hasEnded = true;
    run.failure = { message: event.at("error").text("message") ?? "" };
  },
  // Also for an error after which it tries again.
  error: (event) => run.log(event.text("message")),
});

/** Returns their ids. */
function startCalls(run: Transcript, item: Fields): string[] {
  return callsIn(item).map((call, index) => {
    const id = `${item.text("id")} ${index}`;
    run.start(id, call);
    return id;
  });
}

function callsIn(item: Fields): Call[] {
  switch (item.text("type")) {
    case "command_execution":
      return [{ kind: "command", command: withoutShell(item.text("command") ?? "") }];
    case "file_change":
      return item.list("changes").map((change) => ({ kind: "edit", path: change.text("path") ?? "" }));
    case "mcp_tool_call":
      return [
        {
          kind: "other",
          name: `${item.text("server")}.${item.text("tool")}`,
          subject: subjectIn(item.at("arguments")),
        },
      ];
    case "web_search":
      return [{ kind: "other", name: "web_search", subject: item.text("query") }];
    default:
      return [];
  }
}

function complete(run: Transcript, item: Fields): void {
  const [type, status] = [item.text("type"), item.text("status")];
  const ids = startCalls(run, item);
  const output = item.text("aggregated_output") ?? item.at("error").text("message") ?? "";
  // An edit or a command that needed approval fails without a word.
  const neverRan = type !== "mcp_tool_call" && !output && !item.has("exit_code");
  const isRefused = status === "declined" || (status === "failed" && (neverRan || REFUSAL.test(output)));
  for (const id of ids) {
    if (isRefused) run.refuse(id, settingFor, output);
    else run.finish(id, output, status === "failed");
  }
  if (type === "agent_message") run.say(item.text("text"));
  else if (type === "error") run.log(item.text("message"));
  else if (ids.length === 0 && type !== "reasoning" && type !== "todo_list")
    run.couldNotRead(`items of the type "${type}"`);
}

function withoutShell(command: string): string {
  return command.replace(/^\S*sh -l?c (?:(['"])(.*)\1|(.*))$/s, "$2$3");
}

function settingFor(call: Call): string {
  const setting =
    call.kind === "other"
      ? `default_tools_approval_mode = "approve" under [mcp_servers.${call.name.split(".")[0]}]`
      : "network_access = true, or the folder in writable_roots, under [sandbox_workspace_write]";
  return `To allow it, set ${setting} in ~/.codex/config.toml.`;
}
