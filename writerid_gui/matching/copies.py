"""Whether two writings are the very same strokes. Nobody writes several words twice so alike."""

import cv2
import numpy as np

_PATCH = (28, 110)  # thumbnail pixels: about 19 x 75 mm
_LEAST_PATCH_AREA = 900
_SAME_STROKES = 0.8
_WORTH_REFINING = 0.4


def is_copy(questioned: np.ndarray, known: np.ndarray, size: float) -> bool:
    """Compare two thumbnails; `questioned` enlarged about `size` times is as large as `known`."""
    if questioned.size * size**2 > 2 * known.size:  # the known sample may be the crop
        questioned, known, size = known, questioned, 1 / size
    patch = _inkiest_patch(questioned)
    if patch.size < _LEAST_PATCH_AREA:
        return False
    sheet = _softened(np.pad(known, 6))
    best, size = max((_correlation(patch, sheet, s), s) for s in size * 1.04 ** np.arange(-3, 4))
    if _WORTH_REFINING < best < _SAME_STROKES:
        best = max(
            _correlation(patch, sheet, size * stretch, degrees)
            for stretch in (0.985, 1, 1.015)
            for degrees in (-0.8, 0, 0.8)
        )
    return best >= _SAME_STROKES


def _inkiest_patch(image: np.ndarray) -> np.ndarray:
    height, width = np.minimum(_PATCH, image.shape).tolist()
    density = cv2.boxFilter(image, cv2.CV_32F, (width, height), anchor=(0, 0))
    left, top = cv2.minMaxLoc(density[: len(image) - height + 1, : image.shape[1] - width + 1])[3]
    return image[top : top + height, left : left + width]


def _softened(image: np.ndarray) -> np.ndarray:
    """Strokes without the bands of the lines, which all pages share."""
    image = image.astype(np.float32)
    return cv2.GaussianBlur(image, (0, 0), 0.8) - cv2.GaussianBlur(image, (0, 0), 3)


def _correlation(patch: np.ndarray, sheet: np.ndarray, size: float, degrees: float = 0) -> float:
    height, width = (round(side * size) for side in patch.shape)
    if height > sheet.shape[0] or width > sheet.shape[1]:
        return 0
    resized = cv2.resize(patch, (width, height))
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    template = _softened(cv2.warpAffine(resized, turn, (width, height)))
    return float(cv2.matchTemplate(sheet, template, cv2.TM_CCOEFF_NORMED).max())
