// Connects a full-window terminal emulator to the server and to the touch controls.

import { FitAddon } from "./addon-fit.js";
import { Connection } from "./connection.js";
import { bindTouchControls } from "./touch_controls.js";
import { Terminal } from "./xterm.js";

// The font size is the largest within FONT's limits at which a grid of this size fits.
const PREFERRED_GRID = { cols: 100, rows: 32 };
const FONT = { minSizePx: 11, maxSizePx: 22, cellWidthEm: 0.61, cellHeightEm: 1.2 };
// The largest screen that the server renders.
const MAX_GRID = { cols: 400, rows: 150 };

/** @param {string} id */
function getElement(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const terminal = new Terminal({
  fontFamily: 'ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace',
  cursorStyle: "underline",
  cursorInactiveStyle: "underline",
  // The background is colour 232, which the server uses in full-screen mode.
  theme: { background: "#080808", foreground: "#d8d2c8", cursor: "#ffcf87" },
});
const fitAddon = new FitAddon();

const connection = new Connection({
  onOpen() {
    getElement("notice").hidden = true;
    terminal.reset();
    connection.sendSize(terminal);
  },
  onOutput(bytes) {
    terminal.write(bytes);
  },
  onClose(willReconnect) {
    getElement("notice-text").textContent = willReconnect
      ? "Connection lost. Reconnecting…"
      : "You have left the dungeon.";
    getElement("again").textContent = willReconnect ? "Try now" : "Play again";
    getElement("notice").hidden = false;
  },
});

function resizeTerminal() {
  const { clientWidth, clientHeight } = getElement("screen");
  const fontSizePx = Math.min(
    clientWidth / PREFERRED_GRID.cols / FONT.cellWidthEm,
    clientHeight / PREFERRED_GRID.rows / FONT.cellHeightEm,
    FONT.maxSizePx,
  );
  terminal.options.fontSize = Math.max(Math.floor(fontSizePx), FONT.minSizePx);
  const grid = fitAddon.proposeDimensions();
  if (!grid) return;
  terminal.resize(Math.min(grid.cols, MAX_GRID.cols), Math.min(grid.rows, MAX_GRID.rows));
}

// An on-screen keyboard covers the window without resizing it.
function resizeBodyToViewport() {
  if (!visualViewport) return;
  const height = visualViewport.height * visualViewport.scale;
  document.body.style.setProperty("--viewport-height", `${height}px`);
  document.body.classList.toggle("keyboard-open", height < 0.75 * innerHeight);
}

terminal.loadAddon(fitAddon);
terminal.open(getElement("screen"));
terminal.onData((keys) => connection.sendKeys(keys));
terminal.onResize((size) => connection.sendSize(size));
bindTouchControls((keys) => connection.sendKeys(keys));

getElement("keyboard").onclick = () => {
  // Focusing an element that already has the focus does not reopen the on-screen keyboard.
  terminal.blur();
  terminal.focus();
};
getElement("again").onclick = () => {
  connection.openSocket();
  terminal.focus();
};
new ResizeObserver(resizeTerminal).observe(getElement("screen"));
visualViewport?.addEventListener("resize", resizeBodyToViewport);

resizeTerminal();
terminal.focus();
connection.openSocket();
