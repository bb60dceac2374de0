// The on-screen buttons. Each sends the key in its `data-key` attribute, and auto-repeats while
// held if it has `data-repeats`.

const REPEAT_DELAY_MS = 350;
const REPEAT_INTERVAL_MS = 130;

/** @type {Record<string, string>} */
const KEY_SEQUENCES = {
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
  Enter: "\r",
  Escape: "\x1b",
  Tab: "\t",
};

/** @param {(keys: string) => void} sendKeys */
export function bindTouchControls(sendKeys) {
  let repeatTimer = 0;
  const stopRepeating = () => clearTimeout(repeatTimer);
  for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, stopRepeating);

  for (const button of document.querySelectorAll("button")) {
    const { key, repeats } = button.dataset;
    if (!key) continue;
    const keys = KEY_SEQUENCES[key] ?? key;

    /** @param {number} delayMs */
    const pressKey = (delayMs) => {
      sendKeys(keys);
      if (repeats !== undefined) repeatTimer = setTimeout(pressKey, delayMs, REPEAT_INTERVAL_MS);
    };
    button.onpointerdown = () => {
      stopRepeating();
      pressKey(REPEAT_DELAY_MS);
    };
    // `detail` is 0 for a click from a keyboard or a screen reader, which has no pointer event.
    button.onclick = ({ detail }) => detail === 0 && sendKeys(keys);
    // Keep the focus on the terminal, and suppress the context menu of a long press.
    for (const type of ["mousedown", "contextmenu"])
      button.addEventListener(type, (event) => event.preventDefault());
  }
}
