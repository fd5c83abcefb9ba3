import type { Adapter } from "../runs/adapter.js";
import type { Fields } from "../runs/fields.js";
import { type Call, commandNames, subjectIn } from "../runs/transcript.js";

// A tool that no rule allows is not offered to the model at all.
const WITHHELD =
  /^Tool "(?:run_shell_command|write_file|replace|web_fetch|activate_skill|mcp_constellation_\w+)" not found/;
const FOLDER_SETTING = "To allow it, add the folder to context.includeDirectories in ~/.gemini/settings.json.";

export const geminiEvents: Adapter["events"] = (run) => {
  let lastError = "";
  return {
    init() {},
    message(event) {
      if (event.text("role") === "assistant") run.sayMore(event.text("content"));
    },
    tool_use: (event) => run.start(event.text("tool_id") ?? "", callIn(event)),
    tool_result(event) {
      const [id, error] = [event.text("tool_id") ?? "", event.at("error")];
      const message = error.text("message") ?? "";
      if (error.text("type") === "policy_violation" || WITHHELD.test(message)) run.refuse(id, settingFor);
      else if (message.startsWith("Path not in workspace")) run.refuse(id, () => FOLDER_SETTING);
      else run.finish(id, event.text("output") ?? message, event.text("status") === "error");
    },
    error(event) {
      lastError = event.text("message") ?? "";
      run.log(lastError);
    },
    result(event) {
      const stats = event.at("stats");
      run.hasEnded = true;
      const [inputTokens, output, all] = ["input", "output", "total"].map((kind) => stats.amount(`${kind}_tokens`));
      // Only the total counts the model's thinking.
      run.usage = { inputTokens, outputTokens: inputTokens && all ? Math.max(all - inputTokens, output ?? 0) : output };
      if (event.text("status") === "error") run.failure = { message: event.at("error").text("message") ?? lastError };
    },
  };
};

function callIn(event: Fields): Call {
  const [name = "", input] = [event.text("tool_name"), event.at("parameters")];
  if (name === "run_shell_command") return { kind: "command", command: input.text("command") ?? "" };
  if (name !== "write_file" && name !== "replace") return { kind: "other", name, subject: subjectIn(input) };
  const added = input.text("content") ?? input.text("new_string");
  return { kind: "edit", path: input.text("file_path") ?? "", removed: input.text("old_string"), added };
}

function settingFor(call: Call): string {
  const rules =
    call.kind === "command"
      ? commandNames(call.command).map((name) => `run_shell_command(${name})`)
      : call.kind === "edit"
        ? ["write_file", "replace"]
        : [call.name];
  return `To allow it, add ${rules.map((rule) => `"${rule}"`).join(", ")} to tools.allowed in ~/.gemini/settings.json.`;
}
