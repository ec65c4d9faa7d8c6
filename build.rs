//! Gives the Windows programs their icon and their version.

fn main() {
    println!("cargo::rerun-if-changed=assets/gridwalk.ico");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon("assets/gridwalk.ico").set("ProductName", "Gridwalk").set("FileDescription", "Gridwalk");
        // It takes a resource compiler, without which the programs still work.
        if let Err(error) = resource.compile() {
            println!("cargo::warning=the programs get no icon: {error}");
        }
    }
}
