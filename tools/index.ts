import { getBundle, shareContents, shareFromProject } from "./bundles.js";
import { join, who } from "./directory.js";
import { ack, inbox } from "./inbox.js";
import { read, search } from "./read.js";
import { endWithoutReply, send } from "./send.js";
import { task } from "./tasks.js";
import type { Face, Tool } from "./tool.js";

const ALL = [
  inbox,
  ack,
  send,
  task,
  read,
  search,
  who,
  join,
  shareFromProject,
  shareContents,
  getBundle,
  endWithoutReply,
];

const offeredIn = (face: Face): Tool[] => ALL.flatMap((faces) => faces[face] ?? []);

/** Every agent tool, by the face that offers it. */
export const TOOLS: Record<Face, Tool[]> = {
  local: offeredIn("local"),
  remote: offeredIn("remote"),
  hosted: offeredIn("hosted"),
};
