// Holds the scripts to what the oldest supported browsers can run.
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

// Without types, these take every array's `map` and `filter` for an iterator's.
const iterators = Object.keys(es.rules).filter((name) => name.startsWith("no-iterator-prototype"));

export default [
  { ignores: ["**/dialog-polyfill/", "**/pyodide/"] },
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2021"],
  {
    settings: {
      browsers: ["safari 14", "ios_saf 14.0", "chrome 87"],
      lintAllEsApis: true,
      ignoreConditionalChecks: true,
      "es-x": { aggressive: true },
    },
    rules: {
      ...Object.fromEntries(iterators.map((name) => [`es-x/${name}`, "off"])),
      "es-x/no-array-prototype-at": "off",
      "es-x/no-string-prototype-at": "off",
      "es-x/no-class-instance-fields": "off",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-syntax": [
        "error",
        "CallExpression[callee.property.name='at']",
        "MemberExpression[object.name='AbortSignal']",
        "Literal[value=/:(has|is|where)\\(/]",
      ],
    },
  },
];
