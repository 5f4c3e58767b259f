//! The build script: tells the library whether it can be compiled for AVX-512, which came in 1.89.

use std::{env, process::Command};

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    let minor = minor_version().unwrap_or(0);
    // From 1.80, cargo wants such a name declared; before, it complains of the declaration.
    if minor >= 80 {
        println!("cargo:rustc-check-cfg=cfg(has_avx512)");
    }
    if minor >= 89 && env::var("CARGO_CFG_TARGET_ARCH").as_deref() == Ok("x86_64") {
        println!("cargo:rustc-cfg=has_avx512");
    }
}

/// The 63 of `rustc 1.63.0`.
fn minor_version() -> Option<u32> {
    let output = Command::new(env::var_os("RUSTC")?).arg("--version").output().ok()?;
    String::from_utf8_lossy(&output.stdout).split('.').nth(1)?.parse().ok()
}
