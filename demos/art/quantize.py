"""Choosing palette entries that suit a picture at every hour at once.

A pixel is a row: its red, green and blue at each hour in turn. Pixels share an entry only if they
stay alike all day, which is how shadows move across a picture whose indices never change.
"""

import numpy as np

from fields import Field


def perceived(colors: Field) -> Field:
    """Stretches the darks, so that the night keeps its detail."""
    return np.asarray(np.maximum(colors, 0) ** 0.75, np.float32)


def distances(pixels: Field, entries: Field) -> Field:
    squares = (pixels**2).sum(1)[:, None] + (entries**2).sum(1)
    return np.asarray(squares - 2 * pixels @ entries.T)


def choose(pixels: Field, count: int) -> Field:
    """`count` entries by k-means, dark to light. Rare colours count for more than their number."""
    random = np.random.RandomState(count)
    sample = pixels[random.choice(len(pixels), 6000)]
    seen = perceived(sample)
    weight = (distances(seen, seen[:600]) < 0.06).sum(1).clip(1) ** -0.5
    entries = sample[:1]
    while len(entries) < count:
        need = weight * distances(seen, perceived(entries)).min(1).clip(1e-9) ** 1.5
        entries = np.vstack([entries, sample[random.choice(len(sample), p=need / need.sum())]])
    for _ in range(25):
        nearest = distances(seen, perceived(entries)).argmin(1)
        for each in np.unique(nearest):
            entries[each] = np.average(sample[nearest == each], 0, weight[nearest == each])
    return np.asarray(entries[entries.sum(1).argsort()])


def dither(pixels: Field, entries: Field, thresholds: Field, softness: float) -> Field:
    """For each pixel, the nearest entry or the partner that best mixes with it.

    At a `softness` of 1 every gradient is dithered; at less, flat bands lie between the seams.
    """
    seen, offered = perceived(pixels), perceived(entries)
    away = distances(seen, offered)
    rows, nearest = np.arange(len(seen)), away.argmin(1)
    apart = distances(offered, offered)[nearest].clip(1e-6)
    share = ((away[rows, nearest][:, None] - away + apart) / (2 * apart)).clip(0, 0.5)
    # Colours far apart would show as grit, however true their mean.
    gain = share * apart * (share - 0.1 * (1 - share)) / (1 + apart * 9)
    partner = gain.argmax(1)
    amount = 0.5 + (share[rows, partner] - 0.5) / softness
    amount *= (
        (gain[rows, partner] > 0) & (apart[rows, partner] < 0.45) & (share[rows, partner] > 0.09)
    )
    # Both colours of a pair must read the pattern the same way round, or it breaks at the seam.
    turned = np.where(partner > nearest, thresholds, 1 - thresholds)
    return np.asarray(np.where(amount > turned, partner, nearest))
