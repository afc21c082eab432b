import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    files: ["src/**", "scripts/**"],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    // tsc checks these files too, and knows Node's globals.
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "no-undef": "off" },
  },
  { files: ["test/**"], languageOptions: { globals: { process: "readonly", MouseEvent: "readonly" } } },
);
