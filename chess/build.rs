//! Chooses the network to embed. The Makefile names another for OpenBench.

fn main() {
    let chosen = std::env::var("LIANGYI_CHESS_NETWORK").ok().filter(|path| !path.is_empty());
    println!(
        "cargo::rustc-env=CHESS_NETWORK={}",
        chosen.as_deref().unwrap_or("../models/network.eval")
    );
    println!("cargo::rerun-if-env-changed=LIANGYI_CHESS_NETWORK");
}
