export {
  InvokeModelGatewayError,
  type InvokeModelGatewayErrorDetails,
  type InvokeModelGatewayErrorReason,
} from "./error.js";
export { InvokeModelGatewayProvider, invokeModelGateway } from "./provider.js";
export { INVOKE_MODEL_ANTHROPIC_VERSION } from "./request.js";
export { type RetryOptions, withRetry } from "./retry.js";
export type * from "./types.js";
