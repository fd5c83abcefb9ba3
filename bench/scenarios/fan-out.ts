import { REST_MS, TEXT } from "../floors.js";
import { p50, report, timeOf } from "../measure.js";
import type { Rig } from "../rig.js";

export function fanOut(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const owner = await server.workspace();
    const sendTo = async (members: number): Promise<number> => {
      const { name } = await owner.createChannel({ name: `with-${members}` });
      await server.agents(owner, members, () => [name]);
      return p50(150, REST_MS, () => timeOf(() => owner.send(name, { text: TEXT })));
    };
    // The large one goes first, so that the small one is measured with the code at its warmest.
    const measured = await sendTo(1000);
    await server.caughtUp();
    report({
      work: "One send to 1,000 members, p50",
      unit: "ms",
      measured,
      floor: await sendTo(2),
      against: "a send to 2",
      atMost: 3,
    });
  });
}
