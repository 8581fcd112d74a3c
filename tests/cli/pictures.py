"""Image files for the tests, and their right answers by numpy alone."""

import struct
import zlib

import numpy as np

from harness import same_answer

TILE = 16
# Where they are not 4 and 255.
CHANNELS = {"r8": 1, "r16": 1, "r32f": 1, "depth32f": 1, "depth24-stencil8": 1, "rg8": 2, "rgb8": 3}
LARGEST = {"rgba16": 65535, "r16": 65535, "rgb10-a2": (1023, 1023, 1023, 3),
           "depth24-stencil8": 2**24 - 1}


def noise(width, height, seed=1, dtype=np.uint8):
    return np.random.default_rng(seed).integers(
        0, np.iinfo(dtype).max, (height, width, 4), dtype, endpoint=True)


def flat(width, height, value):
    return np.full((height, width, 4), value, np.uint8)


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_file(width, height, bits, rows, extra=b""):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, bits, 6, 0, 0, 0))
    return (b"\x89PNG\r\n\x1a\n" + header + extra + chunk(b"IDAT", zlib.compress(rows, 1))
            + chunk(b"IEND", b""))


def png(pixels, extra=b""):
    """Pillow cannot write 16-bit colour."""
    stored = pixels.astype(pixels.dtype.newbyteorder(">"))
    rows = b"".join(b"\0" + row.tobytes() for row in stored)
    return png_file(pixels.shape[1], pixels.shape[0], 8 * pixels.itemsize, rows, extra)


def exr(pixels):
    """RGBA halves or floats, not compressed."""
    height, width, _ = pixels.shape
    window = struct.pack("<4i", 0, 0, width - 1, height - 1)
    channels = b"".join(name + struct.pack("<x4i", pixels.itemsize // 2, 0, 1, 1)
                        for name in (b"A", b"B", b"G", b"R"))
    head = b"v/1\1\2\0\0\0" + b"".join(
        name + b"\0" + kind + struct.pack("<xi", len(value)) + value for name, kind, value in [
            (b"channels", b"chlist", channels + b"\0"), (b"compression", b"compression", b"\0"),
            (b"dataWindow", b"box2i", window), (b"displayWindow", b"box2i", window),
            (b"lineOrder", b"lineOrder", b"\0"),
            (b"pixelAspectRatio", b"float", struct.pack("<f", 1)),
            (b"screenWindowCenter", b"v2f", bytes(8)),
            (b"screenWindowWidth", b"float", struct.pack("<f", 1))]) + b"\0"
    rows = [struct.pack("<2i", y, row.nbytes) + row.T[::-1].tobytes()
            for y, row in enumerate(pixels)]
    offsets = len(head) + 8 * height + len(rows[0]) * np.arange(height, dtype="<i8")
    return head + offsets.tobytes() + b"".join(rows)


def save_pair(bench, frame, reference):
    (bench.folder / "new.png").write_bytes(png(frame))
    (bench.folder / "old.png").write_bytes(png(reference))
    return "--input", bench.folder / "new.png", "--reference", bench.folder / "old.png"


def stored_values(pixels, texture_format):
    most = np.iinfo(pixels.dtype).max
    pixels = pixels[..., :CHANNELS.get(texture_format, 4)]
    if texture_format.endswith("f"):
        fractions = pixels.astype(np.float32) / np.float32(most)
        kind = np.float16 if texture_format == "rgba16f" else np.float32
        return fractions.astype(kind).astype(np.float32)
    return np.rint(pixels * (np.array(LARGEST.get(texture_format, 255)) / most)).astype(np.float32)


def right_answer(frame, reference, texture_format, workload, threshold=0):
    apart = np.abs(stored_values(frame, texture_format) - stored_values(reference, texture_format))
    if workload == "changed-region":
        ys, xs = np.nonzero((apart > np.float32(threshold)).any(axis=2))
        box = None
        if len(xs):
            box = {"left": xs.min(), "top": ys.min(), "right": xs.max(), "bottom": ys.max()}
        return {"changed": len(xs), "box": box}
    sums = apart.sum(axis=2, dtype=np.float64)
    if workload == "abs-diff":
        return {"sum": sums.sum(), "max": float(apart.max()), "changed": np.count_nonzero(sums)}
    for axis in (0, 1):
        sums = np.add.reduceat(sums, np.arange(0, sums.shape[axis], TILE), axis)
    return {"sum": sums.sum(), "max": sums.max(), "changed": np.count_nonzero(sums)}


def assert_right_answers(result, frame, reference):
    assert result.ok
    answers = {}
    for case in result.ok:
        job = (case["format"], case["workload"], case["threshold"] or 0)
        if job not in answers:
            answers[job] = right_answer(frame, reference, *job)
        assert same_answer(case, answers[job]), (case["name"], case["answer"], answers[job])
