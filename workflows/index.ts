export { agentChain } from "./agent-chain.js";
export { deliverMessage } from "./deliver-message.js";
export { followTask } from "./follow-task.js";
