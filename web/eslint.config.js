// For all the JavaScript and TypeScript in the tree. Run ESLint from the top folder.

import javascript from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  javascript.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script", ecmaVersion: 2022 } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
