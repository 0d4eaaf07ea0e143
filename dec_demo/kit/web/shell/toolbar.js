// What every page offers beside its title.
import { h } from "../core/dom.js";
import { copy } from "../core/download.js";
import { link } from "../core/rich.js";
import { base64, upload } from "../widgets/drop.js";
import { dropdown } from "../widgets/dropdown.js";
import { icon } from "../widgets/icons.js";
import { addToTalk } from "./drafts.js";
import { talkTools } from "./talk.js";

const LARGEST_FILE = 1_000_000;

/** Copies `text`, and tells whether it could. If the browser refuses, it shows the text instead. */
export async function copyOrShow(text, store) {
  if (await copy(text, store.root)) return true;
  store.notices = ["The browser refused to copy. Select this, and copy it by hand:", await text];
  return false;
}

/** A button that copies what `text()` gives. */
export function copier(store, label, text) {
  function show(value) {
    store.ui.copied = value;
    store.draw();
  }
  async function onclick() {
    const wanted = text();
    show(wanted != null && (await copyOrShow(wanted, store)) && label);
    setTimeout(() => show(null), 1500);
  }
  const words = store.ui.copied === label ? "Copied" : label;
  return h("button", { onclick, "aria-live": "polite" }, words);
}

/** The full address of the scene or one `figure` of it, or a promise of that; null if it has none. */
export function currentLink(store, figure) {
  if (!store.trail.fitsAddress(store.screen)) {
    store.notices = ["This scene is too large for a link. Save it as a file instead."];
    return null;
  }
  function link() {
    const { address, join: room } = store.screen;
    const own = new URL(store.host.address.href(address, figure));
    return room ? new URL(own.pathname + own.search + own.hash, room.address).href : own.href;
  }
  store.submitTyping();
  // Python writes the link, so it must first hear where a drag or a player has got to.
  if (!store.edits.length) return link();
  return new Promise((resolve) => store.whenAnswered(() => resolve(link())));
}

/** Whether a file is one of ours, whatever it is called: it starts with a brace. */
async function isDocument(file) {
  if (/\.(jsonl|ndjson)$/i.test(file.name)) return false;
  // Read as UTF-8, the mark at the start of UTF-16 is unreadable, and its letters hold zeros.
  const start = (await file.slice(0, 4096).text()).replaceAll("\0", "");
  return /\.json$/i.test(file.name) || /^[\s\uFFFD]*\{/.test(start);
}

function load(store) {
  async function onchange({ target }) {
    const [file] = target.files;
    if (!file) return;
    // One byte too many is enough for Python to refuse the file as oversized.
    const start = file.slice(0, LARGEST_FILE + 1);
    if (await isDocument(file)) store.ask({ load: await base64(start) });
    else await upload(file, "./data?show=file", store);
    target.value = "";
  }
  return [
    h("button", { onclick: ({ target }) => target.nextSibling.click() }, "Load"),
    h("input", { type: "file", hidden: true, onchange }),
  ];
}

const join = ({ address, picture }) => [
  h("button", { class: "roomy", onclick: ({ target }) => target.nextSibling.showModal() }, "Join"),
  h(
    "dialog",
    { "aria-label": "Join this class" },
    h("img", { src: picture, alt: "QR code of the address" }),
    h("p", { class: "lead" }, address),
    h("button", { onclick: ({ target }) => target.parentNode.close() }, "Close"),
  ),
];

function traveller(store, name, forward) {
  const { undos, redos } = store.trail;
  const idle = !(forward ? redos : undos).length && (forward || !store.edits.length);
  const keys = forward ? "Ctrl+Shift+Z" : "Ctrl+Z";
  const attributes = {
    "aria-label": name,
    title: `${name} (${keys})`,
    "aria-disabled": idle && "true",
  };
  return h("button", { ...attributes, onclick: () => store.travel(forward) }, icon(name));
}

/** A box to tick, which sets `key` to `on`. */
export function setting(store, key, on, label) {
  const pressed = store.expected(key) === on;
  const onclick = () => store.ask({ set: { [key]: pressed ? null : on } });
  return h("button", { class: "setting", "aria-pressed": String(pressed), onclick }, label);
}

/** A lecturer's tools, in one menu that a student has no need to open. */
function teach(store) {
  const { screen, host } = store;
  const page = ([address, label, about]) =>
    h("a", link(address, host.address.href), h("b", {}, label), h("span", {}, about));
  const isTool = screen.tools.some(([address]) => address === `./${screen.page}`);
  const add = !isTool && h("button", { onclick: () => addToTalk(store) }, "Add to my talk");
  const rewards = setting(store, "view", "reward", "Show rewards, not losses");
  const items = [add, screen.tools.map(page), rewards];
  return host.navigation && dropdown("teach roomy", {}, "Teach", items);
}

function reset(store) {
  const { page, resetWarning } = store.screen;
  store.confirm(resetWarning, "Reset", () => store.go(`./${page}`, { reset: true }));
}

function themeSwitch({ host }) {
  const name = host.dark() ? "Light theme" : "Dark theme";
  const attributes = { class: "theme", "aria-label": name, title: name };
  const onclick = () => host.setDark(!host.dark());
  return host.setDark && h("button", { ...attributes, onclick }, icon("Theme"));
}

/** The edit that ends presenter mode, and with it any talk. A booth resumes both when idle. */
export const leaving = ({ state }) => ({
  set: { present: false, ...(state.slide ? { slide: null } : {}) },
  quiet: true,
});

export function toolbar(store, talk) {
  const { saves, join: room } = store.screen;
  const action = (label, edit) => h("button", { onclick: () => store.ask(edit) }, label);
  const tools = store.state.present
    ? [talk && talkTools(store, talk), action("Leave (Esc)", leaving(store))]
    : [
        traveller(store, "Undo", false),
        traveller(store, "Redo", true),
        !store.host.linkless && copier(store, "Copy link", () => currentLink(store)),
        saves &&
          h("button", { onclick: () => store.choose(() => store.ask({ save: true })) }, "Save"),
        load(store),
        h("button", { onclick: () => reset(store) }, "Reset"),
        h(
          "button",
          { class: "roomy", onclick: () => store.ask({ set: { present: true }, quiet: true }) },
          "Present",
        ),
        teach(store),
        themeSwitch(store),
      ];
  const offer = ([label, onclick]) => h("button", { class: "offer", onclick }, label);
  return h(
    "div",
    { class: "toolbar", role: "group", "aria-label": "Page" },
    tools,
    room && join(room),
    store.host.tools?.(store.screen).map(offer),
  );
}
