import type { Adapter } from "../hooks/protocol.js";

interface CursorInput {
  conversation_id?: string;
  /** The same id, at a session's start and end. */
  session_id?: string;
  workspace_roots?: string[];
  status?: "completed" | "aborted" | "error";
  loop_count?: number;
}

/** Its hook for a prompt is not documented to add context, so there is none. */
export const cursor: Adapter<CursorInput> = {
  events: {
    "session-start": "sessionStart",
    "post-tool-use": "postToolUse",
    stop: "stop",
    "session-end": "sessionEnd",
  },
  read: (input) => ({
    sessionId: input.conversation_id ?? input.session_id ?? "",
    folder: input.workspace_roots?.[0],
    timesHeldBack: input.loop_count,
    wasCutShort: input.status === "aborted" || input.status === "error",
  }),
  inform: (text) => ({ additional_context: text }),
  holdBack: (text) => ({ followup_message: text }),
};
