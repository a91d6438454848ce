"""The fonts whose centre lines the generated writing follows."""

from pathlib import Path

_ALPHABETS = (
    *("DejaVuSans-ExtraLight.ttf", "NotoSans-Regular.ttf", "NotoSans-Italic.ttf"),
    *("Andika-Italic.ttf", "GFSNeohellenicIt.otf", "KleeOne-Regular.ttf", "setofont.ttf"),
    *("kiloji_p.ttf", "YOzRS_.ttf", "ComicNeue-Light.otf", "Rufscript010.ttf", "dkg.ttf"),
    *("Breip.ttf", "Delphine.ttf"),
)
_JAPANESE = ("KleeOne-Regular.ttf", "setofont.ttf", "kiloji_p.ttf")
_FILES = {
    "Latin": _ALPHABETS,
    "Greek": _ALPHABETS,
    "Cyrillic": _ALPHABETS,
    "Arabic": (
        *("NotoNaskhArabic-Regular.ttf", "NotoSansArabic-Regular.ttf", "Amiri-Regular.ttf"),
        *("Lateef-Light.ttf", "Harmattan-Regular.ttf", "NotoNastaliqUrdu-Regular.ttf"),
    ),
    "Tamil": (
        *("NotoSansTamil-Regular.ttf", "NotoSerifTamil-Regular.ttf", "Lohit-Tamil.ttf"),
        "MeeraInimai-Regular.ttf",
    ),
    "Bangla": ("NotoSansBengali-Regular.ttf", "Lohit-Bengali.ttf", "Ani.ttf", "Mukti.ttf"),
    "Devanagari": (
        *("NotoSansDevanagari-Regular.ttf", "NotoSerifDevanagari-Regular.ttf"),
        *("Lohit-Devanagari.ttf", "kalimati.ttf"),
    ),
    "Hebrew": ("NotoSansHebrew-Regular.ttf", "NotoRashiHebrew-Regular.ttf"),
    "Thai": ("NotoSansThai-Regular.ttf", "NotoSerifThai-Regular.ttf"),
    "Kana": _JAPANESE,
    "Han": _JAPANESE[1:],
}


def find_fonts(folder: Path) -> dict[str, list[Path]]:
    """Each script's fonts, from anywhere under the folder."""
    found = {path.name: path for path in folder.rglob("*.[ot]tf")}
    missing = {name for names in _FILES.values() for name in names} - found.keys()
    if missing:
        raise FileNotFoundError(f"{folder} lacks {', '.join(sorted(missing))}")
    return {script: [found[name] for name in names] for script, names in _FILES.items()}
