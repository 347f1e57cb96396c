"""Documents to document pairs: by their identifiers, or by their content."""
