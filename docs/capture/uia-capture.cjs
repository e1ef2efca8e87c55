// Saves the page source for uia-selector-report, from WebdriverIO.
//
// Call attach(browser) once for each session. It does nothing unless UIA_CAPTURE_DIR names a folder.
// It saves when a locator first finds something, and when a search fails. The files hold the text
// that was on screen, so do not commit them.
"use strict";

const crypto = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");

const FOLDER = process.env.UIA_CAPTURE_DIR ? path.resolve(process.env.UIA_CAPTURE_DIR) : "";
const SEARCHES = ["findElement", "findElements", "findElementFromElement", "findElementsFromElement"];
const MOST_ATTEMPTS = 3; // to save the screen of a locator's first success
const WAIT_GAP = 2000; // ms; tries of one locator that are closer than this are one wait
const PAUSE_FACTOR = 3; // a failing locator is not saved again for this many times what a save took
const SLOW_SAVE = 500; // ms
// Keeps the file names of parallel workers apart, and unrelated to the text on screen.
const SALT = crypto.randomBytes(16);

/** @type {Map<string, number>} */
const attempts = new Map();
/** @type {Map<string, number>} */
const references = new Map();
const attached = new WeakSet();
let hasWarned = false;

/** @param {any} browser A session, or several under multiremote. */
function attach(browser) {
  if (!FOLDER || attached.has(browser)) return;
  try {
    attached.add(browser);
    if (Array.isArray(browser.instances)) {
      for (const name of browser.instances) attach(browser.getInstance(name));
    } else if (!browser.capabilities.browserName) {
      const session = new Session(browser);
      for (const command of SEARCHES) {
        // Once for the browser, and once for its elements.
        browser.overwriteCommand(command, session.watch.bind(session), false);
        browser.overwriteCommand(command, session.watch.bind(session), true);
      }
    }
  } catch (error) {
    warn(error);
  }
}

class Session {
  /**
   * By element id. "OK" within one dialog is another locator than "OK" within the next.
   * @type {Map<string | undefined, string>}
   */
  foundBy = new Map();
  /**
   * The latest of a run of failed searches for each locator.
   * @type {Map<string, {file?: string, end: number}>}
   */
  waits = new Map();
  /** @type {Map<string, number>} */
  pausedUntil = new Map();

  /** @param {{getPageSource(): Promise<string>}} browser */
  constructor(browser) {
    this.browser = browser;
  }

  /**
   * @param {(...args: string[]) => Promise<unknown>} search
   * @param {string[]} args The start element's id if there is one, the strategy and the value.
   */
  async watch(search, ...args) {
    const from = args.at(-3);
    const locator = (this.foundBy.get(from) ?? "") + JSON.stringify(args.slice(-2));
    for (;;) {
      const start = performance.now();
      let result;
      try {
        result = await search(...args);
      } catch (error) {
        if (await this.onFailure(locator, start)) continue;
        throw error;
      }
      const ids = elementIds(result);
      for (const id of ids) {
        if (id !== from) this.foundBy.set(id, locator);
      }
      if (ids.length > 0) {
        await this.onSuccess(locator, start);
        return result;
      }
      if (!(await this.onFailure(locator, start))) return result;
    }
  }

  /**
   * @param {string} locator
   * @param {number} start
   */
  async onSuccess(locator, start) {
    const tried = attempts.get(locator) ?? 0;
    if (tried < MOST_ATTEMPTS) {
      attempts.set(locator, (await this.save()) ? MOST_ATTEMPTS : tried + 1);
    }
    // What the wait saved was a screen that was still loading.
    release(this.takeWait(locator, start));
    this.pausedUntil.delete(locator);
    // The test has moved on, except from searches that start at this element.
    for (const other of this.waits.keys()) {
      if (!other.startsWith(locator)) this.waits.delete(other);
    }
  }

  /**
   * Returns whether to search again, because a slow save may have used up the test's wait.
   * @param {string} locator
   * @param {number} start
   */
  async onFailure(locator, start) {
    let file = this.takeWait(locator, start);
    const searchEnd = performance.now();
    let saveTime = 0;
    if (searchEnd >= (this.pausedUntil.get(locator) ?? 0)) {
      const newer = await this.save();
      if (newer) {
        release(file);
        file = newer;
      }
      saveTime = performance.now() - searchEnd;
      this.pausedUntil.set(locator, performance.now() + PAUSE_FACTOR * saveTime);
    }
    this.waits.set(locator, { file, end: performance.now() });
    return saveTime > Math.max(SLOW_SAVE, searchEnd - start);
  }

  /**
   * The file of the wait that a search at `start` continues.
   * @param {string} locator
   * @param {number} start
   */
  takeWait(locator, start) {
    const wait = this.waits.get(locator);
    this.waits.delete(locator);
    return wait && start - wait.end < WAIT_GAP ? wait.file : undefined;
  }

  async save() {
    try {
      fs.mkdirSync(FOLDER, { recursive: true });
      const source = await this.browser.getPageSource();
      // An empty reply, or a phone's tree, would count as a failed capture.
      if (!source.includes("AutomationId=")) throw Object.assign(new Error(), { code: "NoWindowsTree" });
      return write(source);
    } catch (error) {
      warn(error);
      return undefined;
    }
  }
}

/**
 * @param {any} result An element, a list of them, or an error.
 * @returns {string[]}
 */
function elementIds(result) {
  const ids = [result].flat().map((one) => one?.["element-6066-11e4-a52e-4f735466cecf"] ?? one?.ELEMENT);
  return ids.filter(Boolean);
}

/**
 * Equal trees share a file.
 * @param {string} tree
 */
function write(tree) {
  const name = crypto.createHash("sha256").update(SALT).update(tree).digest("hex").slice(0, 16);
  const file = path.join(FOLDER, `${name}.xml`);
  if (!fs.existsSync(file)) {
    // uia-selector-report passes over a file with such a name.
    const draft = path.join(FOLDER, `.uia-selector-report-${name}.tmp`);
    fs.writeFileSync(draft, tree);
    fs.renameSync(draft, file);
  }
  references.set(file, (references.get(file) ?? 0) + 1);
  return file;
}

/**
 * Deletes a file that no other search needs.
 * @param {string | undefined} file
 */
function release(file) {
  if (!file) return;
  const left = (references.get(file) ?? 1) - 1;
  references.set(file, left);
  try {
    if (left === 0) fs.unlinkSync(file);
  } catch {
    // One dump too many does no harm.
  }
}

/**
 * Once, and without the error's message, which could quote the screen.
 * @param {any} error
 */
function warn(error) {
  if (!hasWarned) console.error(`uia-capture: a tree was not saved: ${error.code ?? error.name}`);
  hasWarned = true;
}

module.exports = { attach };
