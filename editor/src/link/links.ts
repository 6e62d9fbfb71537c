// The editor is two peers, so that cancelling a drag leaves its camera alone, and no edit waits behind a picture.
import { effect } from "@preact/signals";
import { Connection } from "./connection";

const STORED_PEER = "scrim.peer";

export function randomName(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

// Undo belongs to the peer, so its name outlasts a reload. It is stored only in between, or a copied tab would share it.
function keepPeer(): string {
  const peer = sessionStorage.getItem(STORED_PEER) ?? randomName();
  addEventListener("pagehide", () => sessionStorage.setItem(STORED_PEER, peer));
  addEventListener("pageshow", () => sessionStorage.removeItem(STORED_PEER));
  return peer;
}

export const peerName = keepPeer();

/** For edits, drags and commands. The show's entities come from it. */
export const link = new Connection(peerName);
/** For pictures, and for transient things that stand for longer than a drag, such as a camera or a crosshair. */
export const viewLink = new Connection(`${peerName}-view`);

// It mostly listens, so only a question tells whether it has been cut off as well.
effect(() => {
  if (link.joins.value > 1) viewLink.request("status").catch(() => undefined);
});
