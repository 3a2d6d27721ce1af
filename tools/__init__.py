"""What builds the site and refreshes the notebooks. None of it is installed."""
