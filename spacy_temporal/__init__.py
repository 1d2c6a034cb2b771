"""Clinical timelines for spaCy. Importing this registers the components and extensions."""

from . import _registered  # noqa: F401
from .pipeline.extensions import register_extensions as _register_extensions
from .pipeline.tlinks import TLink
from .render.page import timeline_page

__all__ = ["TLink", "timeline_page"]

_register_extensions()
