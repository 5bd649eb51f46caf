"""What each player needs, worked out exactly from the one settlement."""
