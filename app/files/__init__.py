"""Tables in; lesson files in and out."""
