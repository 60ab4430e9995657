"""The MkDocs plugin `timra`."""

from .plugin import TimraPlugin

__all__ = ["TimraPlugin"]
