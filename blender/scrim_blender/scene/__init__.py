"""Reading Blender's scene as items, and writing to its cameras."""
