import type { JSX } from "preact";
import { rename } from "../show/edits";
import { TextInput, type TextInputProps } from "./TextInput";

interface NameInputProps extends Pick<TextInputProps, "class" | "onKeyDown"> {
  id: string;
  /** Hears why a name was refused, in place of the usual notice, and "" at each new try. */
  refused?: (reason: string) => void;
}

/** An entity's id, which is renamed by typing over it. */
export function NameInput({ id, refused, ...props }: NameInputProps): JSX.Element {
  function commit(to: string): Promise<boolean> {
    refused?.("");
    return rename(id, to, { refused });
  }
  return <TextInput {...props} label="Name" name={`name of ${id}`} value={id} onCommit={commit} />;
}

/** Puts the focus in that entity's <NameInput>, with its text selected. */
export function startRenaming(id: string): void {
  const [input] = document.getElementsByName(`name of ${id}`);
  if (!(input instanceof HTMLInputElement)) return;
  input.focus();
  input.select();
}
