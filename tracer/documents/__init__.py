"""The format-neutral document: what pages are built of and what formats print."""
