"""What leaves the site, and putting it in place."""
