import { addHookCommand } from "../../cli/commands/hook.js";
import { runAlone } from "../../cli/run.js";

runAlone(addHookCommand);
