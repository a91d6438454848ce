"""Operations on one piece of ink. Masks are bool (height, width), True for ink."""

import cv2
import numpy as np

from writerid_gui.preprocess.geometry import crop, ink_box


def tight(mask: np.ndarray) -> np.ndarray:
    """The mask without its empty margins; a single blank pixel if it has no ink."""
    return crop(mask, ink_box(mask)).copy() if mask.any() else np.zeros((1, 1), bool)


def edges(mask: np.ndarray) -> np.ndarray:
    """The ink pixels at which the Sobel gradient is strong: an outline one pixel wide."""
    image = mask.astype(np.uint8)
    across, down = (
        cv2.Sobel(image, cv2.CV_32F, dx, dy, borderType=cv2.BORDER_CONSTANT)
        for dx, dy in ((1, 0), (0, 1))
    )
    # The gradient cancels on a hairline, which is its own outline.
    hairline = cv2.morphologyEx(image, cv2.MORPH_TOPHAT, np.ones((3, 3), np.uint8)).view(bool)
    return mask & ((cv2.magnitude(across, down) >= 2) | hairline)


def thin(mask: np.ndarray) -> np.ndarray:
    """The skeleton: lines one pixel wide that keep the strokes' loops and connections."""
    from skimage.morphology import skeletonize

    return skeletonize(mask)


def uniform(mask: np.ndarray, size: int | tuple[int, int]) -> np.ndarray:
    """The ink centred in a square or a (height, width) frame, as large as its proportions allow."""
    height, width = (size, size) if isinstance(size, int) else size
    piece = tight(mask).astype(np.float32)
    factor = min(height / piece.shape[0], width / piece.shape[1])
    rows, columns = (max(round(side * factor), 1) for side in piece.shape)
    method = cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR
    # A reduced stroke may cover less than half of each pixel that it runs through.
    scaled = cv2.resize(piece, (columns, rows), interpolation=method) >= 0.5 * min(factor, 1)
    frame = np.zeros((height, width), bool)
    top, left = (height - rows) // 2, (width - columns) // 2
    frame[top : top + rows, left : left + columns] = scaled
    return frame
