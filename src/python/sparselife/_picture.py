"""A picture, as a notebook shows it."""

from dataclasses import dataclass, field

from . import _native
from ._options import Path


@dataclass(frozen=True)
class Picture:
    """A picture, an animation or a plot. A notebook shows it."""

    format: str
    """One of png, svg and gif."""
    data: bytes = field(repr=False)
    """The bytes of its file."""

    def save(self, file: Path) -> None:
        """Write the file, whole or not at all. Its extension must be that of the format."""
        _native.save_picture(file, self.format, self.data)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        from base64 import b64encode

        if self.format == "svg":
            return {"image/svg+xml": self.data.decode()}
        kind, text = f"image/{self.format}", b64encode(self.data).decode()
        if self.format == "png":
            return {kind: text}
        # Not every front end shows a GIF by itself.
        return {kind: text, "text/html": f'<img alt="animation" src="data:{kind};base64,{text}">'}
