"""Line charts. They hold no words but numbers and Latin letters, so every language can use them."""
