import { addInboxCommands } from "../../cli/commands/inbox.js";
import { runAlone } from "../../cli/run.js";

runAlone(addInboxCommands);
