import { useEffect, useState } from "react";
import { goToSignIn } from "../data/api.ts";
import { forgetTypedKeys } from "../data/model-choice.ts";

const CHANNEL = "toolgate:signed-out";

/** Tells every window of this browser, this one too. */
export function announceSignOut(): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(null);
  channel.close();
}

/** Once it is true the page must show nothing, so that no question about unsaved changes holds it on the screen. */
export function useIsSignedOut(): boolean {
  const [isSignedOut, setSignedOut] = useState(false);
  useEffect(() => {
    const channel = new BroadcastChannel(CHANNEL);
    channel.onmessage = () => {
      forgetTypedKeys();
      setSignedOut(location.pathname !== "/sign-in");
    };
    return () => channel.close();
  }, []);
  useEffect(() => {
    if (isSignedOut) goToSignIn();
  }, [isSignedOut]);
  return isSignedOut;
}
