"""The Conan recipe: the headers alone, or with `-o compiled=True` also the library ntt::compiled."""

import re
from pathlib import Path
from typing import Any, ClassVar

from conan import ConanFile  # type: ignore[import-untyped]
from conan.tools.build import stdcpp_library  # type: ignore[import-untyped]
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout  # type: ignore[import-untyped]
from conan.tools.files import copy, rmdir  # type: ignore[import-untyped]


class Ntt(ConanFile):  # type: ignore[misc]  # Conan has no type annotations
    name = "ntt"
    description = "Number theoretic transforms and polynomial products, in constant time"
    license = "MIT"
    settings = ("os", "arch", "compiler", "build_type")
    options: ClassVar[Any] = {"compiled": [True, False], "shared": [True, False]}
    default_options: ClassVar[dict[str, bool]] = {"compiled": False, "shared": False}
    exports_sources = ("CMakeLists.txt", "LICENSE", "cmake/*", "include/*", "src/*")

    def set_version(self) -> None:
        project = Path(self.recipe_folder, "CMakeLists.txt").read_text()
        (self.version,) = re.findall(r"project\(ntt VERSION ([0-9.]+)", project)

    @property
    def is_compiled(self) -> bool:
        return bool(self.options.compiled)

    def configure(self) -> None:
        if self.is_compiled:
            self.package_type = "library"
        else:
            self.package_type = "header-library"
            self.options.rm_safe("shared")

    def package_id(self) -> None:
        if not self.info.options.compiled:
            self.info.clear()

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["NTT_BUILD_COMPILED"] = self.is_compiled
        for part in ("EXAMPLES", "TESTS", "BENCHMARKS"):
            toolchain.cache_variables[f"NTT_BUILD_{part}"] = False
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder, "licenses"))
        # Conan writes its own files for CMake and pkg-config.
        for folder in ("share", "lib/cmake", "lib/pkgconfig"):
            rmdir(self, Path(self.package_folder, folder))

    def package_info(self) -> None:
        self.cpp_info.set_property("cmake_target_name", "ntt::all")
        self.cpp_info.set_property("pkg_config_name", "ntt-all")
        headers = self.cpp_info.components["headers"]
        headers.set_property("cmake_target_name", "ntt::ntt")
        headers.set_property("pkg_config_name", "ntt")
        headers.libdirs = headers.bindirs = []
        if self.is_compiled:
            library = self.cpp_info.components["compiled"]
            library.set_property("pkg_config_name", "ntt-compiled")
            library.requires = ["headers"]
            library.libs = ["ntt"]
            library.defines = ["NTT_COMPILED"]
            library.system_libs = ["m"]
            if not self.options.shared and (runtime := stdcpp_library(self)):
                library.system_libs.insert(0, runtime)  # a C compiler does not add it
