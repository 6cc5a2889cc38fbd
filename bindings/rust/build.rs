//! Builds the engine with CMake and links it statically.

use std::process::{self, Command};
use std::{env, panic};

const ENGINE_SOURCES: [&str; 4] = ["CMakeLists.txt", "capi", "include", "lib"];

fn main() {
    for source in ENGINE_SOURCES {
        println!("cargo::rerun-if-changed={source}");
    }
    require_tools();

    // The cmake crate panics when CMake fails, and a backtrace would bury CMake's own advice.
    panic::set_hook(Box::new(|failure| {
        println!("{failure}");
        fail("HeapLab's engine did not build. CMake gives the cause under \"stderr\" below.");
    }));
    let output = cmake::Config::new(".")
        .profile("Release")
        .define("BUILD_TESTING", "OFF")
        .define("HEAPLAB_BUILD_COMMAND", "OFF")
        .configure_arg("--no-warn-unused-cli")
        .build_target("heaplab_static")
        .build();

    let archive_folder = output.join("build/capi");
    println!("cargo::rustc-link-search=native={}", archive_folder.display());
    println!("cargo::rustc-link-lib=static=heaplab_static");
    println!("cargo::rustc-link-lib={}", cpp_standard_library());
}

fn require_tools() {
    let compiler = cc::Build::new().cpp(true).cargo_warnings(false).try_get_compiler();
    if !compiler.is_ok_and(|compiler| runs(compiler.to_command())) {
        fail(
            "HeapLab needs a C++20 compiler. Install g++ (Debian, Ubuntu), gcc-c++ (Fedora) or \
             Xcode's command line tools (macOS), or name one in CXX.",
        );
    }
    if !runs(Command::new(env::var_os("CMAKE").unwrap_or("cmake".into()))) {
        fail("HeapLab needs CMake 3.22 or later. Install the package cmake, or name it in CMAKE.");
    }
}

fn runs(mut tool: Command) -> bool {
    tool.arg("--version").output().is_ok_and(|output| output.status.success())
}

fn cpp_standard_library() -> String {
    println!("cargo::rerun-if-env-changed=CXXSTDLIB");
    env::var("CXXSTDLIB").unwrap_or_else(|_| {
        match env::var("CARGO_CFG_TARGET_OS").as_deref() {
            Ok("macos" | "freebsd" | "openbsd") => "c++",
            _ => "stdc++",
        }
        .into()
    })
}

fn fail(advice: &str) -> ! {
    println!("cargo::error={advice}");
    process::exit(1)
}
