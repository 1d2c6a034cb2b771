"""Clinical timelines for spaCy. Importing this registers the components and extensions."""

from . import _registered  # noqa: F401
from .pipeline.extensions import register_extensions as _register_extensions
from .pipeline.tlinks import TLink

__all__ = ["TLink"]

_register_extensions()
