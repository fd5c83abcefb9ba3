#!/usr/bin/env node
import { createProgram, runProgram } from "../cli/program.js";

const program = createProgram();
await runProgram(program, process.argv);
