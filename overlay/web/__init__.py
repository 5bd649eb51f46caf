"""Routes, pages and the push to them."""
