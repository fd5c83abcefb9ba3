import { ConstellationError } from "../../domain/errors.js";
import type { Toolbox } from "../../operations/hosted/tools.js";
import { describeFailure } from "../../tools/failures.js";
import { TOOLS } from "../../tools/index.js";
import { RelayedCalls } from "../../tools/relay.js";

const BY_NAME = new Map(TOOLS.hosted.map((tool) => [tool.name, tool]));

export const toolbox: Toolbox = {
  definitions: TOOLS.hosted.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),

  onlyReads: ({ name }) => BY_NAME.get(name)?.readOnly ?? false,

  async use({ name, input }, { channel, threadId }, request) {
    const tool = BY_NAME.get(name);
    if (!tool) return { text: `There is no such tool. There are: ${[...BY_NAME.keys()].join(", ")}.`, failed: true };
    try {
      return { text: await tool.call(input, { face: "hosted", calls: new RelayedCalls(request), channel, threadId }) };
    } catch (error) {
      if (!(error instanceof ConstellationError)) throw error;
      return { text: describeFailure(error, "hosted"), failed: true };
    }
  },
};
