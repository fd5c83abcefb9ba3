import { addSendCommands } from "../../cli/commands/send.js";
import { runAlone } from "../../cli/run.js";

runAlone(addSendCommands);
