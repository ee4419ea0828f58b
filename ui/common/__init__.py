"""What the parts of the window share: controls, dialogs, notices and threads."""
