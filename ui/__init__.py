"""What a person touches; the only place where Qt is imported."""
