"""The static site that `make site` builds. Its scripts and styles are in js/site/."""
