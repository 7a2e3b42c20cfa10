use wasm_bindgen::prelude::wasm_bindgen;

/// Smaller and faster than the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// `web/boot.js` calls this, once it has noted what was typed into the first screen.
#[wasm_bindgen]
pub fn start() {
    aks_designer_app::start();
}

fn main() {}
