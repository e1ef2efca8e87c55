const assert = require("node:assert");
const { test } = require("node:test");
const { startBrowser } = require("./session.cjs");

test("dialog canary-data-1", async () => {
  const browser = await startBrowser();
  await browser.$("~btnAbout").click();
  await browser.switchToWindow((await browser.getWindowHandles()).at(-1));
  await browser.$("~lblVersion").waitForExist();
  await browser.$("~btnOk").click();
});

test("wait", async () => {
  const browser = await startBrowser();
  await browser.$("~btnReport").click();
  await browser.$("~btnPrint").waitForExist({ timeout: 20000 });
  assert.equal((await browser.$$("//ListItem")).length, 2);
});
