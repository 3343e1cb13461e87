import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error" } },
  // A test runs in Node, and hands some of its functions to the page.
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
