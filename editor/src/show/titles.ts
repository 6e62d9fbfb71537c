// The names in the field tables, as people write them.

const CAPITALS = "bgr24 dmx go ltc lut midi mjpeg msc mtc nv12 osc udp uyvy xy xz yuv420 yuyv yz";
const SPELLINGS = new Map([
  ...CAPITALS.split(" ").map((word) => [word, word.toUpperCase()] as const),
  ...Object.entries({ artnet: "Art-Net", h264: "H.264", pjlink: "PJLink", sacn: "sACN" }),
  ...["cm", "ft", "m", "mm"].map((unit) => [unit, unit] as const),
]);

const BRITISH = new Map(Object.entries({ center: "centre", color: "colour" }));
const PHRASES = new Map(
  Object.entries({
    brightness_contrast: "Brightness and contrast",
    fov: "Field of view",
    fps: "Frame rate",
    hue_saturation: "Hue and saturation",
  }),
);

/** `fx.chroma_key` is "Chroma key", and `do.osc` is "Do OSC". */
export function titleOf(name: string): string {
  const bare = name.replace(/^(fx|isf)\./, "");
  const words = bare.split(/[._]/).map((word) => BRITISH.get(word) ?? word);
  return PHRASES.get(bare) ?? words.map((word, at) => SPELLINGS.get(word) ?? (at ? word : capitalised(word))).join(" ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The help of a table or a field, with quotes around the names that it marks as code. */
export function helpOf(described: { help?: string } | undefined): string {
  return (described?.help ?? "").replace(/`([^`]*)`/g, "“$1”");
}

/** A field's choices, each with its title. One that is not a plain name, such as a shader's label, is its own title. */
export function choicesOf(field: { choices?: readonly string[] } | undefined): (readonly [string, string])[] {
  return (field?.choices ?? []).map((each) => [each, /^[a-z][a-z\d_]*$/.test(each) ? titleOf(each) : each]);
}
