import { createProgram } from "../../cli/program.js";
import { runProgram } from "../../cli/run.js";

void runProgram(createProgram(), process.argv);
