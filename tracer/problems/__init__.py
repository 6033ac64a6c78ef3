"""What a problem is, and how each of its keys is read."""
