const { remote } = require("webdriverio");
const { attach } = require("uia-capture.cjs");

async function startBrowser() {
  const { hostname, port } = new URL(process.env.MOCK_URL);
  const browser = await remote({
    hostname,
    port: Number(port),
    logLevel: "silent",
    waitforTimeout: 1000,
    waitforInterval: 50,
    capabilities: { platformName: "Windows", "appium:automationName": "Windows" },
  });
  attach(browser);
  return browser;
}

module.exports = { startBrowser };
