"""The translation server and its post-editing page (Gotti et al. 2014, 7.2 and 8)."""

from corpusprep.errors import needs_extra

with needs_extra("server"):
    from corpusprep.mt.server.serving import serve

__all__ = ["serve"]
