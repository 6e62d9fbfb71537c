import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { pageVisible } from "../link/pacing";
import { openViewport, type Viewport } from "../link/viewports";
import { viewSize } from "../show/views";
import { useSize } from "./size";

interface PreviewProps {
  /** The id of a screen, an output, a projector or a camera. */
  view: string;
  /** For a camera: it is drawn in the shape of the space that there is, and not in its own. */
  fills?: boolean;
  /** The part of the display's pixels to ask for, each way. */
  detail?: number;
  /** Hears the size of each frame as it is shown. */
  onFrame?: (width: number, height: number) => void;
  /** They lie over the picture, in a box that is exactly its size. */
  children?: ComponentChildren;
}

const WIDEST = 2560;
const WIDTH_STEP = 32;

/** The live picture of a view, as large as fits. It costs the server nothing while it cannot be seen. */
export function Preview({ view, fills, detail = 1, onFrame, children }: PreviewProps): JSX.Element {
  const space = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const heard = useRef(onFrame);
  heard.current = onFrame;
  const [viewport, setViewport] = useState<Viewport>();
  const [failure, setFailure] = useState("");

  const room = useSize(space);
  const [ownWidth, ownHeight] = (fills ? [room.width, room.height] : viewSize(view)) ?? [1920, 1080];
  const scale = Math.min(room.width / ownWidth, room.height / ownHeight) || 0;
  const wanted = Math.ceil((ownWidth * scale * devicePixelRatio * detail) / WIDTH_STEP) * WIDTH_STEP;
  const width = Math.min(wanted, WIDEST, fills ? Infinity : ownWidth);
  const height = fills ? Math.max(1, Math.round((width * ownHeight) / ownWidth)) : 0;
  const seen = pageVisible.value && scale > 0;

  useEffect(() => {
    if (!seen) return;
    const opened = openViewport({
      fail: setFailure,
      show(frame) {
        const { width, height } = frame;
        if (canvas.current?.width !== width || canvas.current.height !== height) {
          Object.assign(canvas.current ?? {}, { width, height });
        }
        canvas.current?.getContext("bitmaprenderer")?.transferFromImageBitmap(frame);
        setFailure("");
        heard.current?.(width, height);
      },
    });
    setViewport(opened);
    return () => {
      opened.close();
      setViewport(undefined);
    };
  }, [seen]);
  useEffect(() => {
    if (seen) viewport?.ask(view, width, height);
  }, [seen, viewport, view, width, height]);

  return (
    <div class="preview" ref={space}>
      <div class="picture" style={{ width: ownWidth * scale, height: ownHeight * scale }}>
        <canvas ref={canvas} role="img" aria-label={`Preview of ${view}`} />
        {failure && <p class="preview-failure">{failure}</p>}
        {children}
      </div>
    </div>
  );
}
