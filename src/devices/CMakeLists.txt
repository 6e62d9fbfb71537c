scrim_module(devices USES base PACKAGES portaudio-2.0 alsa jack)
# Whoever opens a sound device calls PortAudio itself.
target_link_libraries(scrim_devices PUBLIC PkgConfig::devices_packages)
