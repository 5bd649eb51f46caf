"""Everything that is said, in Japanese and English."""
