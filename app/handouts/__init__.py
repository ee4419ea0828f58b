"""One document model, and a thin writer for each format."""
