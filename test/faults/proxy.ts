import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export type TcpProxy = Awaited<ReturnType<typeof startProxy>>;

/** Passes connections on to a port of this machine, until it is told to lose them. */
export async function startProxy(targetPort: () => number) {
  const sockets = new Set<Socket>();
  let dropping = false;
  const track = (socket: Socket) => {
    sockets.add(socket);
    return socket.on("error", () => {}).on("close", () => sockets.delete(socket));
  };
  const lost = new WeakSet<Socket>();
  const server = createServer({ noDelay: true }, (near) => {
    track(near);
    if (dropping) return void near.resume();
    const far = track(connect({ host: "127.0.0.1", port: targetPort(), noDelay: true }));
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.pipe(to, { end: false });
      from.on("close", () => lost.has(from) || to.destroySoon());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };

  return {
    address: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Both ends of every connection see it close. */
    cut,
    /** Every connection, and each new one until `mend`, carries nothing more for good, and neither end is told. */
    drop() {
      dropping = true;
      for (const socket of sockets) lost.add(socket.unpipe().resume());
    },
    mend() {
      dropping = false;
    },
    close() {
      server.close();
      cut();
    },
  };
}
