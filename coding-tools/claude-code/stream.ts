import type { Adapter } from "../runs/adapter.js";
import { type Fields, total } from "../runs/fields.js";
import type { Outcome, Usage } from "../runs/results.js";
import { type Call, commandNames, subjectIn } from "../runs/transcript.js";

const OUTCOMES = new Map<string | undefined, Outcome>([
  ["authentication_failed", "signed_out"],
  ["oauth_org_not_allowed", "signed_out"],
  ["cloud_credential_error", "signed_out"],
  ["rate_limit", "usage_limit"],
  ["billing_error", "usage_limit"],
  ["error_max_budget_usd", "over_budget"],
]);

const FOLDER_SETTING = "To allow it, add the folder to permissions.additionalDirectories in ~/.claude/settings.json.";

export const claudeCodeEvents: Adapter["events"] = (run) => {
  let lastId: string | undefined;
  let apiError: string | undefined;
  let retryAt: Date | undefined;
  return {
    system(event) {
      if (event.text("subtype") === "permission_denied") {
        const isOutside = /outside.* working director/.test(
          `${event.text("decision_reason")} ${event.text("message")}`,
        );
        run.refuse(event.text("tool_use_id") ?? "", isOutside ? () => FOLDER_SETTING : settingFor);
      }
      if (event.text("subtype") === "api_retry") run.log(`Trying again after an error: ${event.text("error")}`);
    },
    assistant(event) {
      const message = event.at("message");
      apiError = event.text("error");
      // Each part of a message is an event, with the usage of the whole.
      if (message.text("id") !== lastId) run.usage = sum([run.usage, tokensIn(message.at("usage"))]);
      lastId = message.text("id");
      for (const part of message.list("content")) {
        if (part.text("type") === "tool_use")
          run.start(part.text("id") ?? "", callOf(part.text("name"), part.at("input")));
        else if (apiError || event.has("parent_tool_use_id")) run.log(part.text("text"));
        else run.say(part.text("text"));
      }
    },
    user(event) {
      const message = event.at("message");
      for (const part of typeof message.at("content").value === "string" ? [] : message.list("content"))
        run.finish(part.text("tool_use_id") ?? "", resultIn(part), part.at("is_error").value === true);
    },
    rate_limit_event(event) {
      const limit = event.at("rate_limit_info");
      const seconds = limit.text("status") === "rejected" && limit.amount("resetsAt");
      retryAt = seconds ? new Date(seconds * 1000) : undefined;
    },
    result(event) {
      const subtype = event.text("subtype");
      run.hasEnded = true;
      // A version that has no event for a refusal lists them only here.
      for (const denial of run.refusals.length > 0 ? [] : event.list("permission_denials"))
        run.refused(callOf(denial.text("tool_name"), denial.at("tool_input")), settingFor);
      run.usage = { ...usageIn(event, run.usage), costUsd: event.amount("total_cost_usd") };
      // It gives 0 for a model whose price it does not know.
      if (run.usage.inputTokens) run.usage.costUsd ||= undefined;
      if (event.at("is_error").value === true || subtype?.startsWith("error")) {
        const errors = event.list("errors").map(({ value }) => String(value));
        const message = event.text("result") ?? errors.join("\n");
        run.failure = { message, outcome: OUTCOMES.get(subtype) ?? OUTCOMES.get(apiError), retryAt };
      } else {
        run.failure = undefined;
        run.lastMessage = event.text("result")?.trim() ?? run.lastMessage;
      }
    },
    tool_progress() {},
    tool_use_summary() {},
    stream_event() {},
  };
};

function callOf(toolName: string | undefined, input: Fields): Call {
  const name = toolName ?? "";
  if (name === "Bash") return { kind: "command", command: input.text("command") ?? "" };
  const path = input.text("file_path") ?? input.text("notebook_path");
  if (path && /^(?:Write|\w*Edit)$/.test(name)) {
    const added = input.text("content") ?? input.text("new_string") ?? input.text("new_source");
    return { kind: "edit", path, removed: input.text("old_string"), added };
  }
  return { kind: "other", name, subject: path ?? subjectIn(input) };
}

function resultIn(part: Fields): string {
  const { value } = part.at("content");
  if (typeof value === "string") return value;
  return part
    .list("content")
    .flatMap((piece) => piece.text("text") ?? [])
    .join("\n");
}

function tokensIn(usage: Fields): Usage {
  const inputs = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
  return { inputTokens: total(inputs.map((key) => usage.amount(key))), outputTokens: usage.amount("output_tokens") };
}

/** Only the usage by model counts the subagents too. */
function usageIn(result: Fields, soFar: Usage): Usage {
  const models = result.at("modelUsage");
  const byModel = models.keys().map((name) => {
    const inputs = ["inputTokens", "cacheCreationInputTokens", "cacheReadInputTokens"];
    const model = models.at(name);
    return { inputTokens: total(inputs.map((key) => model.amount(key))), outputTokens: model.amount("outputTokens") };
  });
  return [sum(byModel), tokensIn(result.at("usage"))].find(({ inputTokens }) => inputTokens !== undefined) ?? soFar;
}

function sum(usages: Usage[]): Usage {
  return {
    inputTokens: total(usages.map(({ inputTokens }) => inputTokens)),
    outputTokens: total(usages.map(({ outputTokens }) => outputTokens)),
  };
}

function settingFor(call: Call): string {
  const rules =
    call.kind === "command"
      ? commandNames(call.command).map((name) => `Bash(${name} *)`)
      : [call.kind === "edit" ? `Edit(${call.path.replace(/^\//, "//")})` : call.name];
  return `To allow it, add ${rules.map((rule) => `"${rule}"`).join(", ")} to permissions.allow in ~/.claude/settings.json.`;
}
