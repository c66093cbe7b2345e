"""Pictures of public views, drawn with Pillow."""
