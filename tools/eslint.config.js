import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["retick/viewer/**"], languageOptions: { globals: globals.browser } },
];
