"""A view as text or as a picture."""
