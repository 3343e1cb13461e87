// Starts the module's download and compilation. The page runs this ahead of the other scripts,
// since Safari would fetch a preloaded file twice.

async function compile() {
  const response = await fetch(new URL("blockparty.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
  // Compiling during the download needs this type, which not every server gives.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body, { headers }));
}

export const compiling = compile();
