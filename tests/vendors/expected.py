"""What each stack refuses, with words that the reason must hold. It accepts all else."""

IMAGE_ROUTES = ("shared-image", "shared-copy")
DEPTHS = ("depth32f", "depth24-stencil8")

NO_PINNING = "clCreateBuffer with CL_MEM_USE_HOST_PTR gave CL_OUT_OF_HOST_MEMORY (-6)"
NO_IMPORT = dict.fromkeys(("external-memory", "external-buffer"), "CL_INVALID_PROPERTY (-64)")
NO_DMA_BUF = {"dma-buf": "cannot import a dma-buf"}

ROUTES = {
    "software": dict.fromkeys(("external-memory", "external-buffer"), "gave GL_OUT_OF_MEMORY")
    | NO_DMA_BUF,
    "intel": {"mapped-pbo": NO_PINNING, "external-memory": "only dma-bufs"},
    "intel-old": {"mapped-pbo": NO_PINNING} | NO_DMA_BUF
    | dict.fromkeys((*IMAGE_ROUTES, "shared-buffer"), "has no GL sharing")
    | dict.fromkeys(("external-memory", "external-buffer"), "cl_khr_external_memory"),
    "intel-rusticl": NO_IMPORT | NO_DMA_BUF,
    "amd-rusticl": NO_IMPORT | NO_DMA_BUF,
}

# What they refuse besides on the way back.
NO_COPY_BACK = {"pbo-write": "does not copy into a mapped GL buffer"}
ROUND_TRIPS = {"intel": NO_COPY_BACK, "intel-old": NO_COPY_BACK}

# What they refuse besides under OpenGL ES.
UNDER_ES = {"pinned-pbo": "lacks GL_AMD_pinned_memory"}
INTEL_UNDER_ES = UNDER_ES | dict.fromkeys(("striped", "background-pbo"), NO_PINNING)

# The formats and the kinds of texture that the image routes cannot share.
RUSTICL = dict.fromkeys(("rgb8", *DEPTHS), "CL_OUT_OF_HOST_MEMORY (-6)") | {"mip": "(-62)"}
IRIS = dict.fromkeys(DEPTHS, "it crashes the driver")
IMAGES = {
    "software": RUSTICL,
    "intel": dict.fromkeys(("rgb8", "array", "cube", "3d", "rectangle", "renderbuffer"), "(-60)")
    | IRIS,
    "intel-old": {},
    "intel-rusticl": RUSTICL | IRIS,
    "amd-rusticl": RUSTICL,
}

# Wrong pixels that are the driver's. Read through a sampler, every 3D image is white on this stack,
# even one that OpenCL made itself.
DRIVER_FAULTS = {("software", "shared-image", "3d")}

# The routes that run in every format and kind. Where nothing is drawn, each case takes a new
# process, so the stacks divide the routes among them.
IN_DEPTH = {
    "software": (*IMAGE_ROUTES, "shared-buffer", "pinned-pbo"),
    "intel": ("shared-image", "external-buffer"),
    "intel-old": ("pbo-write",),
    "intel-rusticl": ("shared-image", "shared-buffer"),
    "amd-rusticl": ("shared-image", "pinned-pbo"),
}


def refusal(stack, case):
    """The words of the case's reason, or None if the stack must accept it."""
    images = IMAGES[stack] if case["strategy"] in IMAGE_ROUTES else {}
    back = ROUND_TRIPS.get(stack, {}) if case.get("direction") == "round-trip" else {}
    es = {}
    if case.get("gl_api") == "gles":
        es = INTEL_UNDER_ES if stack == "intel" else UNDER_ES
    return ((ROUTES[stack] | back | es).get(case["strategy"]) or images.get(case["texture"])
            or images.get(case["format"]))
