// Searches as it is told, with WebdriverIO. See ../player.py.
const readline = require("node:readline");
const { startBrowser } = require("../suites/webdriverio/session.cjs");

async function search(browser, ids, isPlural) {
  let start = browser;
  for (const id of ids.slice(0, -1)) {
    start = await start.$(`~${id}`);
    if (!start.elementId) return false;
  }
  const last = `~${ids.at(-1)}`;
  return isPlural ? (await start.$$(last)).length > 0 : Boolean((await start.$(last)).elementId);
}

async function main() {
  let browser;
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [verb, ...ids] = line.split(" ");
    if (verb === "start") {
      browser = await startBrowser();
      console.log("started");
    } else {
      console.log((await search(browser, ids, verb === "all")) ? "found" : "missing");
    }
  }
}

main();
