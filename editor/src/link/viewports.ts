// Rendered frames of a screen, an output, a projector or a camera, as JPEG.
import { effect, untracked } from "@preact/signals";
import { viewLink } from "./links";

export interface Viewport {
  /** A side of 0 follows from the other. */
  ask(view: string, width: number, height: number): void;
  close(): void;
}

interface Watcher {
  /** The bitmap is the watcher's to close. */
  show(frame: ImageBitmap): void;
  fail(reason: string): void;
}

interface Open {
  watcher: Watcher;
  message?: ArrayBuffer;
  undecoded?: Blob;
  decoding: boolean;
}

const KIND = 7;
const JPEG = 3;
const HAS_PAYLOAD = 1;
const ENDED = 8;
const AT = { subject: 8, flags: 24, textBytes: 28, width: 40, height: 44, format: 48, text: 56 };

const open = new Map<number, Open>();
let lastNumber = 0;

function compose(number: number, flags: number, view = "", width = 0, height = 0): ArrayBuffer {
  const text = new TextEncoder().encode(view);
  const textBytes = view ? (text.length + 8) & ~7 : 0;
  const message = new ArrayBuffer(AT.text + textBytes);
  const numbers = new DataView(message);
  numbers.setUint32(0, KIND, true);
  numbers.setUint32(AT.subject, number, true);
  numbers.setUint32(AT.flags, flags, true);
  numbers.setUint32(AT.textBytes, textBytes, true);
  numbers.setUint32(AT.width, width, true);
  numbers.setUint32(AT.height, height, true);
  numbers.setUint32(AT.format, JPEG, true);
  new Uint8Array(message).set(text, AT.text);
  return message;
}

// Only the newest frame waits, so a slow page falls no further behind than one.
async function decode(number: number, viewport: Open): Promise<void> {
  viewport.decoding = true;
  for (let jpeg; (jpeg = viewport.undecoded);) {
    viewport.undecoded = undefined;
    const frame = await createImageBitmap(jpeg).catch(() => undefined);
    if (frame && open.has(number)) viewport.watcher.show(frame);
    else frame?.close();
  }
  viewport.decoding = false;
}

viewLink.onBinary = (message) => {
  const numbers = new DataView(message);
  const number = numbers.getUint32(AT.subject, true);
  const viewport = numbers.getUint32(0, true) === KIND && open.get(number);
  if (!viewport) return;
  const textBytes = numbers.getUint32(AT.textBytes, true);
  if (numbers.getUint32(AT.flags, true) & HAS_PAYLOAD) {
    viewport.undecoded = new Blob([new Uint8Array(message, AT.text + textBytes)], { type: "image/jpeg" });
    if (!viewport.decoding) void decode(number, viewport);
  } else if (textBytes) {
    viewport.watcher.fail(new TextDecoder().decode(new Uint8Array(message, AT.text, textBytes)).replace(/\0+$/, ""));
  }
};

effect(() => {
  if (!viewLink.joins.value) return;
  untracked(() => open.forEach(({ message }) => message && viewLink.send(message)));
});

/** The server allows eight at once. */
export function openViewport(watcher: Watcher): Viewport {
  const number = ++lastNumber;
  const viewport: Open = { watcher, decoding: false };
  open.set(number, viewport);
  return {
    ask(view, width, height) {
      viewport.message = compose(number, 0, view, width, height);
      viewLink.send(viewport.message);
    },
    close() {
      open.delete(number);
      viewLink.send(compose(number, ENDED));
    },
  };
}
