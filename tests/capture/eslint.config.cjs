const js = require("@eslint/js");

const globals = { console: "readonly", performance: "readonly", process: "readonly", URL: "readonly" };

module.exports = [js.configs.recommended, { languageOptions: { globals } }];
