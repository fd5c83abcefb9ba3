export { agentChain } from "./agent-chain.js";
export { applyRetention } from "./apply-retention.js";
export { deliverBatch } from "./deliver-batch.js";
export { deliverMessage } from "./deliver-message.js";
export { followJob } from "./follow-job.js";
export { followTask } from "./follow-task.js";
