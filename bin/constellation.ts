#!/usr/bin/env node
import { createProgram, runProgram } from "../cli/program.js";
import { addServerCommands } from "../server/commands.js";

const program = createProgram();
addServerCommands(program);
await runProgram(program, process.argv);
