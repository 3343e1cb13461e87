// Opens the link after the page's `#`, and the files that the player picks, drops or pastes.

import { call } from "./wasm.js";

const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });

export const imports = {
  show_file_picker() {
    showPicker().catch(() => call("warn", "The browser lets only a key, click or tap pick a file"));
  },
};

async function showPicker() {
  picker.value = "";
  picker.showPicker();
}

/** @param {FileList | null | undefined} files */
export async function openFiles(files) {
  const limit = call("max_file_bytes");
  for (const file of [...(files ?? [])]) {
    if (file.size > limit) {
      call("warn", `${file.name} is larger than the limit of ${limit >> 20} MiB`);
      continue;
    }
    const content = await file.arrayBuffer().catch(() => undefined);
    if (content) call("open_file", file.name, new Uint8Array(content));
    else call("warn", `${file.name} cannot be read. It may be a folder.`);
  }
}

function openLink() {
  if (!location.hash || location.hash.startsWith("#join=")) return;
  const link = location.href;
  // Or a reload would start the puzzle afresh, rather than offer its save.
  history.replaceState(null, "", location.pathname + location.search);
  call("open_link", link);
}

export function start() {
  call("set_page_url", location.href);
  openLink();
  addEventListener("hashchange", openLink);

  document.body.append(picker);
  picker.onchange = () => openFiles(picker.files);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const text = event.dataTransfer?.getData("text/plain");
    if (event.dataTransfer?.files.length) openFiles(event.dataTransfer.files);
    else if (text) call("paste", text);
  });
}
