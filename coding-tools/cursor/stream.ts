import type { Adapter } from "../runs/adapter.js";
import { type Fields, total } from "../runs/fields.js";
import { type Call, commandNames, subjectIn } from "../runs/transcript.js";

export const cursorEvents: Adapter["events"] = (run) => ({
  system() {},
  user() {},
  thinking() {},
  assistant(event) {
    for (const part of event.at("message").list("content")) run.sayMore(part.text("text"));
  },
  tool_call(event) {
    const calls = event.at("tool_call");
    const name = calls.keys().find((key) => /ToolCall$|^function$/.test(key)) ?? "";
    const [id, call] = [event.text("call_id") ?? "", calls.at(name)];
    run.start(id, callIn(name.replace(/ToolCall$/, ""), call));
    if (event.text("subtype") !== "completed") return;
    // Its one key says how the call went.
    const [how = "success"] = call
      .at("result")
      .keys()
      .filter((key) => key !== "isBackground");
    const result = call.at("result").at(how);
    const output = ["stdout", "stderr", "error", "reason"].map((key) => result.at(key).value);
    if (/rejected|permissionDenied/i.test(how)) run.refuse(id, settingFor);
    else run.finish(id, output.filter((text) => text && typeof text === "string").join("\n"), how !== "success");
  },
  result(event) {
    const usage = event.at("usage");
    const inputs = ["inputTokens", "cacheReadTokens", "cacheWriteTokens"].map((key) => usage.amount(key));
    run.hasEnded = true;
    run.usage = { inputTokens: total(inputs), outputTokens: usage.amount("outputTokens") };
    run.endMessage();
    // `result` joins all that the model said, so its last message is the better answer.
    if (event.at("is_error").value === true) run.failure = { message: event.text("result") ?? "" };
    else run.lastMessage ||= event.text("result")?.trim() ?? "";
  },
});

function callIn(name: string, call: Fields): Call {
  const input = call.at("args");
  if (name === "shell") return { kind: "command", command: input.text("command") ?? "" };
  if (/^(?:write|edit|delete)$/.test(name))
    return {
      kind: "edit",
      path: input.text("path") ?? "",
      added: input.text("fileText") ?? input.text("streamContent"),
    };
  if (name !== "mcp") return { kind: "other", name: call.text("name") ?? name, subject: subjectIn(input) };
  const server = input.text("serverIdentifier") ?? input.text("providerIdentifier") ?? "*";
  return { kind: "other", name: `Mcp(${server}:${input.text("toolName")})`, subject: subjectIn(input.at("args")) };
}

function settingFor(call: Call): string {
  const rules =
    call.kind === "command"
      ? commandNames(call.command).map((name) => `Shell(${name.split(" ")[0]})`)
      : [call.kind === "edit" ? `Write(${call.path})` : call.name];
  const list = rules.map((rule) => `"${rule}"`).join(", ");
  return `To allow it, add ${list} to permissions.allow in ~/.cursor/cli-config.json, or pass it --force.`;
}
