import { addReadCommands } from "../../cli/commands/read.js";
import { runAlone } from "../../cli/run.js";

runAlone(addReadCommands);
