"""What an image file says of its orientation and resolution."""

import struct

from PIL import Image
from PIL.ExifTags import IFD, Base

from writerid_gui.scans.resolution import Density

_INCH, _CENTIMETRE = 2, 3
_CAMERA_TAGS = {Base.ExposureTime, Base.FNumber, Base.FocalLength}
_DAMAGED_TAGS = (SyntaxError, struct.error, TypeError, ValueError, ZeroDivisionError, KeyError)


def orientation_of(image: Image.Image) -> int:
    """The EXIF orientation, 1 to 8; an absent or invalid one counts as 1, upright."""
    orientation = _tags(image).get(Base.Orientation, 1)
    return int(orientation) if orientation in range(1, 9) else 1


def density_of(image: Image.Image) -> Density:
    """The resolution along the stored axes: the format's own figure, or else the EXIF one."""
    tags = _tags(image)
    if _CAMERA_TAGS & tags.keys():
        return Density()  # cameras write a fixed 180, 300 or 350, whatever the distance
    tagged = _tagged_density(tags)
    own = tagged if image.format == "TIFF" else _own_density(image)
    return tagged if tagged.dpi and not own.dpi else own


def _tags(image: Image.Image) -> dict:
    try:
        exif = image.getexif()
        wanted = Base.Orientation, Base.XResolution, Base.YResolution, Base.ResolutionUnit
        tags = {tag: exif[tag] for tag in wanted if tag in exif}
    except _DAMAGED_TAGS:
        return {}
    try:
        return exif.get_ifd(IFD.Exif) | tags
    except _DAMAGED_TAGS:
        return tags


def _tagged_density(tags: dict) -> Density:
    unit = tags.get(Base.ResolutionUnit, _INCH)
    scale = 2.54 if unit == _CENTIMETRE else 1
    try:
        across = float(tags[Base.XResolution])
        down = float(tags.get(Base.YResolution, across))
    except _DAMAGED_TAGS:
        return Density()
    return Density(across * scale, down * scale, unit in (_INCH, _CENTIMETRE))


def _own_density(image: Image.Image) -> Density:
    info = image.info
    # Where a JPEG has no figure of its own, Pillow makes one up from the EXIF X resolution.
    is_made_up = image.format in ("JPEG", "MPO") and not info.get("jfif_unit")
    if "dpi" in info and not is_made_up:
        across, down = info["dpi"]
        return Density(float(across), float(down), in_inches=True)
    return Density(*(info.get("aspect") or info.get("jfif_density") or ()))
