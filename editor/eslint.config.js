import js from "@eslint/js";
import typescript from "typescript-eslint";

const markup = "Users' text stays text: build elements, and never parse markup.";

export default typescript.config(
  js.configs.recommended,
  { files: ["*.js"], languageOptions: { globals: { process: "readonly" } } },
  {
    files: ["src/**/*.ts", "src/**/*.tsx"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: process.cwd() } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: markup },
        { selector: "MemberExpression[property.name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]", message: markup },
      ],
    },
  },
);
