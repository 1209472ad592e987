"""The former home of these names, until their callers have moved."""

from companion.store.database import checked, is_damage
from companion.store.files import has_content, write_whole

__all__ = ["checked", "has_content", "is_damage", "write_whole"]
