import { ConstellationError, type ErrorCode, type ErrorFacts, type Remedy } from "./errors.js";

/** An error whose message is `fault`, then the remedy as a command. Other faces word the remedy for themselves. */
export function withRemedy(code: ErrorCode, fault: string, remedy: Remedy, facts?: ErrorFacts): ConstellationError {
  return new ConstellationError(code, `${fault} ${inShell(remedy)}`, { ...facts, fault, remedy });
}

function inShell(remedy: Remedy): string {
  switch (remedy.action) {
    case "join_channel":
      return `To join it: constellation channel join ${remedy.channel}${remedy.asPerson ? " --as-person" : ""}`;
    case "create_channel":
      return `To create it: constellation channel create ${remedy.channel}`;
    case "archive_channel":
      return `Add another person first, or close it and keep its history: constellation channel archive ${remedy.channel}`;
    case "unarchive_channel":
      return `To use it again: constellation channel unarchive ${remedy.channel}`;
    case "list_members":
      return 'See "constellation members".';
    case "list_tasks":
      return 'See "constellation task list".';
    case "list_bundles":
      return "To see those there are: constellation bundle list";
  }
}
