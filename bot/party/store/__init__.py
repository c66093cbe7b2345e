"""What is stored about parties."""
