import { oneLine } from "../domain/digest/text.js";
import { ConstellationError, type Remedy } from "../domain/errors.js";
import type { Face } from "./tool.js";

/** A refusal as a model reads it: the code, the cause, and what to do about it with the tools that it has. */
export function describeFailure(error: Error & { code?: unknown }, face: Face): string {
  const { fault, remedy } = error instanceof ConstellationError ? error.facts : {};
  const text = fault && remedy ? `${fault} ${withTools(remedy, face)}` : error.message;
  return oneLine(typeof error.code === "string" ? `${error.code}: ${text}` : text);
}

function withTools(remedy: Remedy, face: Face): string {
  switch (remedy.action) {
    case "join_channel":
      return `To join it, call join with channel=${remedy.channel}.`;
    case "create_channel":
      return `The who tool lists the channels.${face === "hosted" ? "" : " To create one, call join with create."}`;
    case "archive_channel":
      return "A person can archive it.";
    case "unarchive_channel":
      return "A person can bring it back.";
    case "list_members":
      return "The who tool lists everyone.";
    case "list_tasks":
      return "The task tool lists them.";
    case "list_bundles":
      return "The search tool finds a bundle by its title.";
  }
}
