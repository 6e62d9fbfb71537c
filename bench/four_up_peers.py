"""Commands that make other programs draw four-up and write it to standard output as raw RGBA."""

import os
from dataclasses import dataclass

from four_up_scene import HEIGHT, INSET_CORNERS, INSET_HEIGHT, INSET_WIDTH, OPACITY, RATE, WIDTH, clips

CORES = os.cpu_count() or 1
INSET_SIZE = f"{INSET_WIDTH}x{INSET_HEIGHT}"


@dataclass(frozen=True)
class Setup:
    name: str
    command: list[str]


def ffmpeg_reading(codec: str) -> list[str]:
    return ["ffmpeg", "-nostdin", "-v", "error", *(word for clip in clips(codec) for word in ("-i", clip))]


def decoding_alone(codec: str) -> Setup:
    every_input = (word for n in "0123" for word in ("-map", n))
    return Setup("ffmpeg, decoding alone", [*ffmpeg_reading(codec), *every_input, "-f", "null", "-"])


def ffmpeg(codec: str, space: str, scaler: str) -> Setup:
    """Blends in the space "yuv420" or "rgb". Merging in one constant plane is its cheapest way to an opacity."""
    opaque, translucent = ("yuv420p", "yuva420p") if space == "yuv420" else ("rgba", "rgba")
    convert = f"flags={scaler}:in_color_matrix=bt709:out_color_matrix=bt709"
    plane = f"nullsrc=s={INSET_SIZE}:r={RATE},trim=end_frame=1,format=gray,lut={round(255 * OPACITY)}"
    graph = [f"[0]scale={convert},format={opaque}[mix0]"]
    for n, (left, top) in enumerate(INSET_CORNERS, 1):
        graph += [
            f"[{n}]scale=s={INSET_SIZE}:{convert},format={translucent}[small{n}]",
            f"{plane}[alpha{n}];[small{n}][alpha{n}]alphamerge[inset{n}]",
            f"[mix{n - 1}][inset{n}]overlay={left}:{top}:format={space}[mix{n}]",
        ]
    graph.append(f"[mix3]scale={convert},format=rgba")
    command = [*ffmpeg_reading(codec), "-filter_complex", ";".join(graph), "-f", "rawvideo", "-"]
    return Setup(f"ffmpeg overlay, {space}, {scaler}", command)


def inset_pads() -> str:
    line = ""
    for n, (left, top) in enumerate(INSET_CORNERS, 1):
        pad = {"xpos": left, "ypos": top, "width": INSET_WIDTH, "height": INSET_HEIGHT, "alpha": OPACITY}
        line += "".join(f" sink_{n}::{name}={value}" for name, value in pad.items())
    return line


def gstreamer(space: str, scaler: str) -> Setup:
    """Blends H.264 in the space "I420" or "RGBA". The scaler is "compositor" itself, or "videoscale" ahead of it."""
    line = "gst-launch-1.0 -q compositor name=mix background=black"
    line += inset_pads()
    line += f" ! video/x-raw,format={space},width={WIDTH},height={HEIGHT} ! queue"
    line += f" ! videoconvert n-threads={CORES} chroma-mode=none dither=none"
    line += " ! video/x-raw,format=RGBA ! fdsink sync=false"
    for n, clip in enumerate(clips("h264")):
        line += f" filesrc location={clip} ! qtdemux ! avdec_h264"
        if n > 0 and scaler == "videoscale":
            line += f" ! videoscale method=bilinear ! video/x-raw,width={INSET_WIDTH},height={INSET_HEIGHT}"
        line += f" ! queue max-size-bytes=0 max-size-buffers=3 ! mix.sink_{n}"
    return Setup(f"GStreamer compositor, {space}, scaled by {scaler}", line.split())


def gstreamer_gl(converter: str) -> Setup:
    """Blends H.264 through EGL, with no display. YUV becomes RGB on "OpenGL", or before that in "videoconvert"."""
    line = "env GST_GL_PLATFORM=egl GST_GL_WINDOW=egl-device gst-launch-1.0 -q glvideomixer name=mix background=black"
    line += " sink_0::blend-function-src-rgb=one sink_0::blend-function-dst-rgb=zero"
    line += inset_pads()
    line += f" ! video/x-raw,format=RGBA,width={WIDTH},height={HEIGHT} ! queue ! fdsink sync=false"
    for n, clip in enumerate(clips("h264")):
        line += f" filesrc location={clip} ! qtdemux ! avdec_h264"
        if converter == "videoconvert":
            line += " ! videoconvert chroma-mode=none dither=none ! video/x-raw,format=RGBA"
        line += f" ! queue max-size-bytes=0 max-size-buffers=3 ! mix.sink_{n}"
    return Setup(f"GStreamer glvideomixer, YUV converted by {converter}", line.split())


def melt(codec: str) -> Setup:
    """Blends in YUV with "composite". The transition "qtblend" is slower, and now and then writes nothing."""
    line = f"melt -quiet -profile atsc_1080p_{RATE} " + " -track ".join(clips(codec))
    for n, (left, top) in enumerate(INSET_CORNERS, 1):
        line += f" -transition composite a_track=0 b_track={n} always_active=1 sliced_composite=1"
        line += f" geometry={left}/{top}:{INSET_SIZE}:{OPACITY}"
    line += " -consumer avformat:pipe:1 f=rawvideo vcodec=rawvideo pix_fmt=rgba an=1 rescale=bilinear"
    line += f" mlt_image_format=yuv422 real_time=-{CORES}"
    return Setup("MLT melt, composite", line.split())


def peers(codec: str) -> list[Setup]:
    """Which set-up of a program is fastest depends on the machine, so each that may be is listed."""
    setups = [
        ffmpeg(codec, "yuv420", "bilinear"),
        ffmpeg(codec, "yuv420", "fast_bilinear"),
        ffmpeg(codec, "rgb", "bilinear"),
        melt(codec),
    ]
    if codec == "h264":  # GStreamer 1.22 cannot connect its QuickTime reader to its HAP decoder
        setups += [gstreamer("I420", "compositor"), gstreamer("I420", "videoscale"), gstreamer("RGBA", "videoscale")]
    return setups
