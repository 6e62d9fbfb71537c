import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { FunctionComponent, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { Guard } from "./Panel";

type DialogBody<T> = FunctionComponent<{ close: (result?: T) => void }>;

interface Opened {
  key: number;
  title: string;
  Body: DialogBody<never>;
  finish: (result?: never) => void;
}

const stack = signal<readonly Opened[]>([]);
let lastKey = 0;

/** Gives what the body passes to `close`, or undefined if it is dismissed. Put its buttons in a <footer>. */
export function openDialog<T = void>(title: string, Body: DialogBody<T>): Promise<T | undefined> {
  return new Promise((finish) => {
    stack.value = [...stack.peek(), { key: ++lastKey, title, Body: Body as unknown as DialogBody<never>, finish }];
  });
}

export async function confirm(title: string, text: string, action: string): Promise<boolean> {
  const agreed = await openDialog<boolean>(title, ({ close }) => (
    <>
      <p>{text}</p>
      <footer>
        <Button label="Cancel" onClick={() => close()} />
        <Button label={action} kind="primary" onClick={() => close(true)} />
      </footer>
    </>
  ));
  return agreed === true;
}

function Dialog({ opened }: { opened: Opened }): JSX.Element {
  const box = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => box.current?.showModal(), []);
  function close(result?: never): void {
    box.current?.close();
    stack.value = stack.peek().filter((each) => each !== opened);
    opened.finish(result);
  }
  return (
    <dialog
      ref={box}
      class="dialog"
      aria-label={opened.title}
      onCancel={(event) => event.target === box.current && close()}
    >
      <h2>{opened.title}</h2>
      <div class="dialog-body">
        <Guard>
          <opened.Body close={close} />
        </Guard>
      </div>
      <Button icon={X} label="Close" class="dialog-close" onClick={() => close()} />
    </dialog>
  );
}

/** Where the open dialogs are drawn. */
export function DialogLayer(): JSX.Element {
  return (
    <>
      {stack.value.map((opened) => (
        <Dialog key={opened.key} opened={opened} />
      ))}
    </>
  );
}
