"""What to say (narratives), how to mark it up (formats) and in which words (words)."""
