"""What the MkDocs plugin and the Sphinx extension share."""
