"""What each panel is given to draw."""
