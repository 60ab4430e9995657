//! Hashes the engine's sources, so that a build's ID changes with the code that writes it.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=data");
    #[cfg(feature = "native")]
    println!(
        "cargo::rustc-env=TIMRA_ENGINE_SOURCES={:016x}",
        hash(
            "src".as_ref(),
            xxhash_rust::xxh3::xxh3_64(&std::fs::read("data/english.bin")?)
        )?
    );
    Ok(())
}

/// The same on every platform, whatever line endings the checkout has.
#[cfg(feature = "native")]
fn hash(path: &std::path::Path, seed: u64) -> std::io::Result<u64> {
    if path.is_dir() {
        let entries = path.read_dir()?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<std::io::Result<Vec<_>>>()?;
        paths.sort();
        paths.iter().try_fold(seed, |seed, path| hash(path, seed))
    } else if path.extension().is_some_and(|it| it == "rs") {
        let code = std::fs::read_to_string(path)?.replace('\r', "");
        Ok(xxhash_rust::xxh3::xxh3_64_with_seed(code.as_bytes(), seed))
    } else {
        Ok(seed)
    }
}
