"""The window and what surrounds the panels."""
