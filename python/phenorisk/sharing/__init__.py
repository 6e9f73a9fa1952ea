"""What may leave the site, by the rule that each column declares in its YAML."""
