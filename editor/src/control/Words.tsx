import type { JSX } from "preact";
import { plainText, type Phrase } from "./sentence";

/** A phrase, with the user's values and its blanks marked. */
export function Words({ phrase, ...props }: { phrase: Phrase; class?: string }): JSX.Element {
  return (
    <span class={`words ${props.class ?? ""}`} title={plainText(phrase)}>
      {phrase.map((word) =>
        typeof word === "string" ? word : "value" in word ? <bdi>{word.value}</bdi> : <mark>{word.blank}?</mark>,
      )}
    </span>
  );
}
