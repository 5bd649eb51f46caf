"""From what an organiser fills in to a league and its entries."""
