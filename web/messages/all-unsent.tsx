import { Button } from "@mantine/core";
import { type ReactNode, useEffect, useState } from "react";
import { Link } from "wouter";
import { useSignedIn } from "../session/context.js";
import { channelPath, idPath } from "../shell/paths.js";
import { Dialog } from "../ui/dialog.js";
import { usePlaceNames } from "../ui/place.js";
import { hasFailed, type Outgoing, usePlacesWithUnsent } from "./drafts.js";
import { Outbox } from "./outbox.js";
import { resendUnconfirmed } from "./sending.js";
import { useWritingAt } from "./use-writing.js";

const RESEND_MS = 10_000;

/** Says under every view that something was not sent, and sends it once the server can be reached. */
export function AllUnsent({ connected }: { connected: boolean }): ReactNode {
  const signedIn = useSignedIn();
  const places = usePlacesWithUnsent(signedIn.me.id);
  const [listed, setListed] = useState<string[]>();
  const close = (): void => setListed(undefined);
  useEffect(() => {
    if (!connected) return;
    resendUnconfirmed(signedIn);
    const timer = setInterval(() => resendUnconfirmed(signedIn), RESEND_MS);
    return () => clearInterval(timer);
  }, [connected, signedIn]);
  return (
    <>
      {places.length > 0 && (
        <div className="strip" data-warning role="status">
          Something that you wrote has not been sent.
          <Button variant="default" size="compact-xs" onClick={() => setListed(places)}>
            Show it
          </Button>
        </div>
      )}
      {listed && (
        <Dialog title="Not sent" onClose={close}>
          {[...new Set([...listed, ...places])].map((place) => (
            <UnsentAt key={place} place={place} onLeave={close} />
          ))}
          {places.length === 0 && <div className="muted">Nothing is left to send.</div>}
        </Dialog>
      )}
    </>
  );
}

function UnsentAt({ place, onLeave }: { place: string; onLeave(): void }): ReactNode {
  const nameOf = usePlaceNames();
  const link = ({ to, channel }: Outgoing): ReactNode => (
    <Link className="muted" href={to ? idPath(to) : channelPath(channel)} onClick={onLeave}>
      For {to && "a thread of "}
      {nameOf(channel)}
    </Link>
  );
  return <Outbox writing={useWritingAt(place)} only={hasFailed} placeOf={link} />;
}
