//! What the JavaScript around us provides.

use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = isCancelled)]
    pub fn is_cancelled() -> bool;

    #[wasm_bindgen(js_name = tell)]
    fn tell_json(news: &str);
}

/// Tells the page how the present job goes.
pub fn tell(news: &Value) {
    tell_json(&news.to_string());
}

/// Without this a panic would say only "unreachable".
#[wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
