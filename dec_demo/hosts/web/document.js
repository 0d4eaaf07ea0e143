// What a stage gets from a host that owns the whole document: the address, storage, keys and theme.
const LEAST_MS = 120; // between writes of the address: WebKit throws past 100 in ten seconds
const FIGURE = /^#figure=([\w-]*)$/.exec(location.hash)?.[1];

/** JSON by key. Where the browser refuses storage, it lasts as long as the page. */
function shelf(name) {
  const kept = new Map();
  if (FIGURE) return kept; // Frames of one page would share the browser's.
  const store = {
    lasting: true,
    get(key) {
      try {
        return kept.get(key) ?? JSON.parse(window[name].getItem(`dec-demo:${key}`));
      } catch (error) {
        store.lasting &&= error instanceof SyntaxError;
        return null;
      }
    },
    set(key, value) {
      try {
        window[name].setItem(`dec-demo:${key}`, JSON.stringify(value));
        kept.delete(key);
      } catch {
        store.lasting = false;
        kept.set(key, value);
      }
    },
  };
  return store;
}

/** Addresses are Python's, such as "./game?gamma=2". With `folders`, a page is at game/. */
function address(base, folders, memory) {
  const [push, replace] = ["pushState", "replaceState"].map((name) =>
    History.prototype[name].bind(history),
  );
  const href = (to) => new URL(folders ? to.replace(/^(\.\/\w+)/, "$1/") : to, base).href;
  let [last, timer, owed] = [-Infinity, 0, null];
  function flush() {
    clearTimeout(timer);
    if (owed && owed !== location.href) {
      replace(null, "", owed + (FIGURE ? location.hash : ""));
      last = performance.now();
    }
    owed = null;
  }
  const latest = () => new URL(owed ?? location.href);
  // A reload opens the address as it was when the reload began, and the scene may be ahead of that.
  // Frames are left out, since those of one page share their memory.
  if (window === top) {
    addEventListener("pagehide", ({ persisted }) => {
      if (!persisted) memory.set("left", latest().pathname + latest().search);
    });
    const [left, [arrival]] = [memory.get("left"), performance.getEntriesByType("navigation")];
    if (left && arrival?.type === "reload") replace(null, "", left + location.hash);
    memory.set("left", null);
  }
  return {
    href,
    read() {
      const { pathname, search } = latest();
      return `./${pathname.slice(base.pathname.length).replace(/\/?(index\.html)?$/, "")}${search}`;
    },
    replace(to) {
      owed = href(to);
      clearTimeout(timer);
      const wait = last + LEAST_MS - performance.now();
      if (wait > 0) timer = setTimeout(flush, wait);
      else flush();
    },
    push(to) {
      if (FIGURE) return; // Back belongs to the page around the frame.
      flush();
      push(null, "", href(to));
    },
    watch(moved) {
      const listener = (event) => {
        owed = null;
        event.stopImmediatePropagation();
        moved();
      };
      addEventListener("popstate", listener, { capture: true });
    },
  };
}

let library;

/** Plotly, or null while it cannot be had. */
function plotly() {
  library ??= new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = new URL("../plotly.js", import.meta.url);
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => resolve((library = null));
    document.head.append(script);
  });
  return library;
}

/** `send` is the transport: (request, { signal, report }) → a promise of the screen. */
export function documentHost({ send, folders = false, ...overrides }) {
  if (FIGURE) document.documentElement.dataset.decFigure = FIGURE;
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  const memory = shelf("sessionStorage");
  const addresses = address(new URL("../..", import.meta.url), folders, memory);
  return {
    send,
    address: addresses,
    popUp: (to) => open(addresses.href(to), "dec-second", "popup,width=1000,height=520"),
    print: () => print(),
    storage: shelf("localStorage"),
    memory,
    events: window,
    navigation: !FIGURE,
    figure: FIGURE,
    plotly,
    dark: () => scheme.matches,
    watchTheme: (changed) => scheme.addEventListener("change", changed),
    shown({ title, present, theme }) {
      if (document.title !== title) document.title = title;
      const { dataset } = document.documentElement;
      if (dataset.decTheme !== theme) dataset.decTheme = theme;
      if (dataset.decPresent !== String(present)) dataset.decPresent = present;
    },
    ...overrides,
  };
}
