// The names in the field tables, as people write them.

const CAPITALS = "bgr24 dmx fov fps go ltc lut midi mjpeg msc mtc nv12 osc udp uyvy xy xz yuv420 yuyv yz";
const SPELLINGS = new Map([
  ...CAPITALS.split(" ").map((word) => [word, word.toUpperCase()] as const),
  ...Object.entries({ artnet: "Art-Net", h264: "H.264", pjlink: "PJLink", sacn: "sACN" }),
  ...["cm", "ft", "m", "mm"].map((unit) => [unit, unit] as const),
]);

/** `fx.chroma_key` is "Chroma key", and `do.osc` is "Do OSC". */
export function titleOf(name: string): string {
  const words = name.replace(/^(fx|isf)\./, "").split(/[._]/);
  return words.map((word, at) => SPELLINGS.get(word) ?? (at ? word : capitalised(word))).join(" ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
