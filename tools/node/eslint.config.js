// The page's scripts are modules for a browser. Specs and benchmarks run in Node, and hand some of
// their functions to a browser.
const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
  configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  {
    ignores: ["src/**"],
    languageOptions: { sourceType: "commonjs", globals: { ...globals.browser, ...globals.node } },
  },
];
