import { ConstellationError } from "../domain/errors.js";
import type { ExportLine } from "../domain/schemas/export.js";
import type { Requester } from "./requester.js";

export async function* readExport(http: Requester, signal?: AbortSignal): AsyncGenerator<ExportLine> {
  const decoder = new TextDecoder();
  let begun = "";
  let last: ExportLine | undefined;
  for await (const chunk of http.stream({ method: "GET", path: "/export", signal })) {
    const [first = "", ...later] = decoder.decode(chunk, { stream: true }).split("\n");
    begun += first;
    for (const piece of later) {
      last = JSON.parse(begun) as ExportLine;
      begun = piece;
      yield last;
    }
  }
  if (last?.type !== "end") throw new ConstellationError("unavailable", "The export was cut short. Start it again.");
}
