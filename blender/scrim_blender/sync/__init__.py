"""Making a show agree with items. Nothing here uses Blender."""
