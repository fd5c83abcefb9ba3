import { z } from "zod";
import { ConstellationError } from "../../domain/errors.js";
import { withoutBlanks } from "../../tools/tool.js";

/** The most that an MCP message takes besides a bundle's notes and files. */
export const MESSAGE_BYTES = 1024 * 1024;

const ShareCall = z.looseObject({
  method: z.literal("tools/call"),
  params: z.looseObject({ name: z.literal("share_bundle"), arguments: z.record(z.string(), z.unknown()) }),
});

export function isShareCall(message: unknown): boolean {
  return ShareCall.safeParse(message).success;
}

/** Parts a call of `share_bundle` into its bundle, and a message that is light enough for the main thread. */
export function splitShareCall(whole: unknown): { message: object; bundle: object } {
  const { data: call } = ShareCall.safeParse(whole);
  const { notes, files, ...rest } = withoutBlanks(call?.params.arguments);
  const message = { ...call, params: { ...call?.params, arguments: { ...rest, files: [] } } };
  if (!call || JSON.stringify(message).length > MESSAGE_BYTES) {
    throw new ConstellationError(
      "too_large",
      "The request is over 1 MiB. Only the files of share_bundle may take more.",
    );
  }
  return { message, bundle: { title: rest.title, notes, files } };
}
