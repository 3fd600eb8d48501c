/* global wasm_bindgen */
// The WebAssembly build's side of a worker. It answers one request at a time.

onmessage = (/** @type {MessageEvent<{module: WebAssembly.Module, request: object, bytes: Uint8Array}>} */ { data }) => {
  wasm_bindgen.initSync({ module: data.module });
  const packet = wasm_bindgen.answer(JSON.stringify(data.request), data.bytes);
  postMessage(packet, { transfer: [packet.buffer] });
};
