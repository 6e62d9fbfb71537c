"""Between Blender's conventions and Scrim's."""
