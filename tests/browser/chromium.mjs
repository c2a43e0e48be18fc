// Drives Chromium through the DevTools protocol, on a pipe: real pointer, key and touch events.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';

export const PHONE = { width: 390, height: 844, touch: true };
export const DESKTOP = { width: 1280, height: 800, touch: false };

const FLAGS = ['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync',
  '--disable-background-networking', '--disable-component-update', '--disable-extensions',
  '--disable-dev-shm-usage', '--disable-smooth-scrolling', '--remote-debugging-pipe'];
const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, ' ': 32, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38,
  ArrowRight: 39, ArrowDown: 40 };

// One tab of a new browser, whose profile goes into that folder.
export async function startBrowser(program, profile) {
  const asRoot = process.getuid() === 0 ? ['--no-sandbox'] : []; // it does not start otherwise
  const child = spawn(program, [...FLAGS, ...asRoot, `--user-data-dir=${profile}`, 'about:blank'],
    { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
  const tab = new Tab(child);
  const { targetId } = await tab.send('Target.createTarget', { url: 'about:blank' });
  tab.sessionId = (await tab.send('Target.attachToTarget', { targetId, flatten: true })).sessionId;
  for (const domain of ['Page', 'Runtime', 'Network']) {
    await tab.send(`${domain}.enable`);
  }
  return tab;
}

class Tab {
  troubles = []; // scripts' errors, and requests for anything but the page itself
  #child;
  #waiting = new Map();
  #lastId = 0;
  #onLoad = () => {};

  constructor(child) {
    this.#child = child;
    let unread = '';
    child.stdio[4].setEncoding('utf8').on('data', (text) => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      messages.forEach((message) => this.#receive(JSON.parse(message)));
    });
    child.on('exit', () => this.#waiting.forEach(({ reject }) => reject(new Error('Chromium has ended'))));
  }

  #receive({ id, result, error, method, params }) {
    if (id) {
      const { resolve, reject } = this.#waiting.get(id);
      this.#waiting.delete(id);
      error ? reject(new Error(error.message)) : resolve(result);
    } else if (method === 'Page.loadEventFired') {
      this.#onLoad();
    } else if (method === 'Runtime.exceptionThrown') {
      this.troubles.push(params.exceptionDetails.exception?.description);
    } else if (method === 'Network.requestWillBeSent' && params.type !== 'Document' &&
        !params.request.url.startsWith('data:')) {
      this.troubles.push(`a request for ${params.request.url}`);
    }
  }

  send(method, params = {}) {
    const id = ++this.#lastId;
    this.#child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: this.sessionId })}\0`);
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  async resize({ width, height, touch }) {
    await this.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: false });
    await this.send('Emulation.setTouchEmulationEnabled', { enabled: touch });
  }

  async open(path, screen, { scripts = true } = {}) {
    await this.resize(screen);
    await this.send('Emulation.setScriptExecutionDisabled', { value: !scripts });
    const loaded = new Promise((resolve) => { this.#onLoad = resolve; });
    const { errorText } = await this.send('Page.navigate', { url: pathToFileURL(path).href });
    if (errorText) {
      throw new Error(`cannot open ${path}: ${errorText}`);
    }
    await loaded;
  }

  // Calls the function inside the page, even where the page's own scripts are off.
  async ask(question, ...values) {
    const { result, exceptionDetails } = await this.send('Runtime.evaluate',
      { expression: `(${question})(...${JSON.stringify(values)})`, returnByValue: true });
    if (exceptionDetails) {
      throw new Error(exceptionDetails.exception.description);
    }
    return result.value;
  }

  // What a reader sees of the first match; null if it is hidden or missing.
  text(selector) {
    return this.ask((wanted) => {
      const found = document.querySelector(wanted);
      return found?.checkVisibility() ? found.innerText : null;
    }, selector);
  }

  // The middle of the first match that holds this text, once that has been scrolled into view.
  placeOf(selector, text = '') {
    return this.ask((wanted, part) => {
      const found = [...document.querySelectorAll(wanted)].find((each) => each.textContent.includes(part));
      if (!found) {
        throw new Error(`the page has no ${wanted} ${part}`);
      }
      found.scrollIntoView({ block: 'center' });
      const box = found.getClientRects()[0];
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }, selector, text);
  }

  hover(place) {
    return this.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...place });
  }

  async click(selector, text) {
    const place = await this.placeOf(selector, text);
    for (const type of ['mousePressed', 'mouseReleased']) {
      await this.send('Input.dispatchMouseEvent', { type, ...place, button: 'left', clickCount: 1 });
    }
  }

  async touch(place) {
    await this.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [place] });
    await this.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  async press(key) {
    const event = { key, windowsVirtualKeyCode: KEY_CODES[key] };
    await this.send('Input.dispatchKeyEvent', { type: 'keyDown', ...event, text: key === ' ' ? key : undefined });
    await this.send('Input.dispatchKeyEvent', { type: 'keyUp', ...event });
  }

  async close() {
    const ended = once(this.#child, 'exit');
    this.sessionId = undefined;
    this.send('Browser.close').catch(() => {}); // it may end before it answers
    await ended;
  }
}
