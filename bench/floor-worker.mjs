// The least that a Temporal worker can be. Plain JavaScript, so that its start includes no compiling.

import { text } from "node:stream/consumers";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";

Runtime.install({ logger: new DefaultLogger("ERROR") });
// It loads while Temporal starts, as `up` does, and is then told where to connect.
const { address, codePath } = JSON.parse(await text(process.stdin));
const connection = await NativeConnection.connect({ address });
const worker = await Worker.create({ connection, taskQueue: "floor", workflowBundle: { codePath } });
await worker.runUntil(async () => console.log("polling"));
await connection.close();
