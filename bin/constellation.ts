import { createProgram } from "../cli/program.js";
import { runProgram } from "../cli/run.js";
import { addServerCommands } from "../server/commands.js";
import { addMcpCommand } from "./mcp-command.js";

const program = createProgram();
addMcpCommand(program);
addServerCommands(program);
await runProgram(program, process.argv);
