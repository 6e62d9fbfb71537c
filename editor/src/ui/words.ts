// Putting things into words, the same way in every panel.

/** Compares texts as people would list them, so that 9 comes before 10. */
export const naturalOrder = new Intl.Collator(undefined, { numeric: true }).compare;

/** Such as "1 layer" or "5,000 layers". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function reasonOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}
