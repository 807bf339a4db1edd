"""The headers must compile after the macros of POSIX, <complex.h> and <windows.h>.

usage: macros.py [--windows FOLDER] [FLAG...]
FOLDER holds MinGW's <windows.h>. Without it, only the best known of its macros are tried.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
COMPILER = os.environ.get("CXX", "c++")

POSIX = """complex aio arpa/inet assert cpio ctype dirent dlfcn errno fcntl fenv float fmtmsg fnmatch ftw glob
grp iconv inttypes langinfo libgen limits locale math monetary mqueue net/if netdb netinet/in netinet/tcp
nl_types poll pthread pwd regex sched search semaphore setjmp signal spawn stdio stdlib string strings
sys/ioctl sys/ipc sys/mman sys/msg sys/param sys/resource sys/select sys/sem sys/shm sys/socket sys/stat
sys/statvfs sys/time sys/times sys/types sys/uio sys/un sys/utsname sys/wait syslog tar termios tgmath time
ulimit unistd utime utmpx wchar wctype wordexp"""
POSIX_SOURCE = "".join(
    f"#if __has_include(<{name}.h>)\n#include <{name}.h>\n#endif\n" for name in POSIX.split()
)

# MinGW leaves out `small` and `hyper`, which Microsoft's own headers define.
WINDOWS_SOURCE = """
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define small char
#define hyper long long
#define interface struct
#define near
#define far
#define IN
#define OUT
"""


def macros_of(source: str, *flags: str) -> set[str]:
    """The names that it defines, with "(" after those that take arguments. Not the reserved ones."""
    command = [COMPILER, "-E", "-dM", "-w", *flags, "-"]
    output = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout
    return set(re.findall(r"(?m)^#define ([A-Za-z]\w*\(?)", output))


def clashes(macros: set[str]) -> list[str]:
    """Reads the text, and so covers the code for every processor."""
    found = []
    for header in sorted(INCLUDE.rglob("*.hpp")):
        for number, line in enumerate(header.read_text().splitlines(), 1):
            code = re.sub(r'^#\s*(include|undef).*|"[^"]*"|//.*', "", line)
            words = {*re.findall(r"\w+", code), *re.findall(r"\w+\(", code)}
            found += [f"{header}:{number}: {word}" for word in sorted(words & macros)]
    return found


def compiles(flags: list[str]) -> bool:
    """The standard headers precede min and max, since not all of them survive those."""
    text = "".join(header.read_text() for header in INCLUDE.rglob("*.hpp"))
    standard = sorted(set(re.findall(r"#include <\w+>\n", text)))
    public = [*INCLUDE.glob("ntt/*.hpp"), *INCLUDE.glob("ntt/schemes/*.hpp")]
    source = "#include <fmt/format.h>\n" + POSIX_SOURCE + "".join(standard) + WINDOWS_SOURCE
    source += "".join(f"#include <{header.relative_to(INCLUDE)}>\n" for header in public)
    command = [COMPILER, "-std=gnu++20", "-fsyntax-only", f"-I{INCLUDE}", *flags, "-xc++", "-"]
    return subprocess.run(command, input=source, text=True, check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--windows")
    options, flags = parser.parse_known_args()
    macros = macros_of(POSIX_SOURCE + WINDOWS_SOURCE, "-std=gnu++20", "-xc++")
    if options.windows:
        target = ("-D_WIN32", "-D_WIN64", "-D__MINGW32__", "-D__MINGW64__", f"-I{options.windows}")
        macros |= macros_of("#include <windows.h>\n", "-xc", *target)
    if found := clashes(macros):
        print("These names are other people's macros:", *found, sep="\n")
        return 1
    print(f"none of {len(macros)} macros meets a name of ours")
    return 0 if compiles(flags) else 1


if __name__ == "__main__":
    sys.exit(main())
