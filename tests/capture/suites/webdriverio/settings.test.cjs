const assert = require("node:assert");
const { test } = require("node:test");
const { startBrowser } = require("./session.cjs");

for (const customer of ["canary-data-1", "canary-data-2"]) {
  test(`dialog ${customer}`, async () => {
    const browser = await startBrowser();
    await browser.$("~btnSettings").click();
    const dialog = await browser.$("~dlgSettings");
    await dialog.$("~chkBackup").click();
    await dialog.$("//Button[@Name='Ok']").click();
  });
}

test("exit", async () => {
  const browser = await startBrowser();
  await browser.$("~btnExit").click();
  assert.deepEqual(await browser.getWindowHandles(), []);
});
