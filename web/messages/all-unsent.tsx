import { Button } from "@mantine/core";
import { type ReactNode, useEffect, useState } from "react";
import { Link } from "wouter";
import { useSignedIn } from "../session/context.js";
import { channelPath, idPath } from "../shell/paths.js";
import { Dialog } from "../ui/dialog.js";
import { usePlaceNames } from "../ui/place.js";
import { hasFailed, usePlacesWithUnsent } from "./drafts.js";
import { Unsent } from "./outbox.js";
import { resendUnconfirmed } from "./sending.js";
import { useWritingAt } from "./use-writing.js";

const RESEND_MS = 10_000;

/** Says under every view that something was not sent, and sends it once the server can be reached. */
export function AllUnsent({ connected }: { connected: boolean }): ReactNode {
  const signedIn = useSignedIn();
  const places = usePlacesWithUnsent(signedIn.me.id);
  useEffect(() => {
    if (!connected) return;
    resendUnconfirmed(signedIn);
    const timer = setInterval(() => resendUnconfirmed(signedIn), RESEND_MS);
    return () => clearInterval(timer);
  }, [connected, signedIn]);
  return places.length > 0 && <Warning places={places} />;
}

function Warning({ places }: { places: string[] }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <div className="strip" data-warning role="status">
      Something that you wrote has not been sent.
      <Button variant="default" size="compact-xs" onClick={() => setIsOpen(true)}>
        Show it
      </Button>
      {isOpen && (
        <Dialog title="Not sent" onClose={() => setIsOpen(false)}>
          {places.map((place) => (
            <UnsentAt key={place} place={place} onLeave={() => setIsOpen(false)} />
          ))}
        </Dialog>
      )}
    </div>
  );
}

function UnsentAt({ place, onLeave }: { place: string; onLeave(): void }): ReactNode {
  const writing = useWritingAt(place);
  const placeOf = usePlaceNames();
  return writing.outbox.filter(hasFailed).map((outgoing) => (
    <div key={outgoing.idempotencyKey} className="outbox">
      <Link
        className="muted"
        href={outgoing.to ? idPath(outgoing.to) : channelPath(outgoing.channel)}
        onClick={onLeave}
      >
        For {outgoing.to && "a thread of "}
        {placeOf(outgoing.channel)}
      </Link>
      <Unsent outgoing={outgoing} writing={writing} isAway />
    </div>
  ));
}
