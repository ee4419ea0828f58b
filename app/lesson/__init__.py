"""What each beat of the replay shows and says."""
