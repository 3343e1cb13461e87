// Goes into the room that served this page, or that its link is for.

import { call } from "./wasm.js";

/** The link stays in the address bar, so that a reload leads back to the room. */
const hasLink = () => location.hash.startsWith("#join=");

export function start() {
  // A room marks the page as it serves it.
  const isRoom = document.documentElement.hasAttribute("data-room");
  if (hasLink() || (isRoom && !location.hash)) call("open_invitation", location.href);
  addEventListener("hashchange", () => {
    if (hasLink()) location.reload();
  });
}
