import type { ComponentChild, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSize } from "./size";

interface LongListProps<T> extends Omit<JSX.HTMLAttributes<HTMLDivElement>, "children"> {
  items: readonly T[];
  /** In CSS pixels. Each row must have this height, and a key. */
  rowHeight: number;
  /** The index of an item to bring into view, whenever it changes. */
  reveal?: number;
  children: (item: T, index: number) => ComponentChild;
}

const SPARE_ROWS = 4;

/** A scrolling list that makes only the rows in view. */
export function LongList<T>({ items, rowHeight, reveal, children: row, ...rest }: LongListProps<T>): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const { height } = useSize(box);
  const [topRow, setTopRow] = useState(0);
  useLayoutEffect(() => {
    if (!box.current || reveal === undefined || reveal < 0 || !height) return;
    const { scrollTop } = box.current;
    box.current.scrollTop = Math.min(reveal * rowHeight, Math.max(scrollTop, (reveal + 1) * rowHeight - height));
  }, [reveal, rowHeight, height]);
  const count = Math.ceil(height / rowHeight) + 2 * SPARE_ROWS;
  const first = Math.max(0, Math.min(topRow - SPARE_ROWS, items.length - count));
  return (
    <div
      {...rest}
      ref={box}
      data-long-list
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / rowHeight))}
    >
      <div role="none" style={{ height: items.length * rowHeight, paddingTop: first * rowHeight }}>
        {items.slice(first, first + count).map((item, at) => row(item, first + at))}
      </div>
    </div>
  );
}
