"""Points the ROS wheels' CMake files at this environment's headers, instead of their builder's."""

import re
import sys
import sysconfig
from pathlib import Path

import numpy as np

_BUILDERS_HEADERS = re.compile(r'/opt/python/cp\d+-cp\d+/[^;"\n]*')


def main() -> None:
    python_headers = sysconfig.get_path("include")
    if not Path(python_headers, "Python.h").exists():
        sys.exit("Python's headers are missing: install python3-dev")
    for export in Path(sys.prefix).glob("share/*/cmake/*__rosidl_generator_pyExport.cmake"):
        mended = _BUILDERS_HEADERS.sub(
            lambda path: np.get_include() if "numpy" in path[0] else python_headers,
            export.read_text(),
        )
        export.write_text(mended)


if __name__ == "__main__":
    main()
