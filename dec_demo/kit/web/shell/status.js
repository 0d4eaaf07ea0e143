// What the stage says about itself: notices, progress, and a lost connection.
import { h } from "../core/dom.js";
import { format } from "../core/format.js";

function news({ offline, report }) {
  if (offline) return "Offline. Your changes are kept, and it will carry on by itself.";
  if (report?.words) return report.words;
  if (report?.queued) return "Waiting for other visitors…";
  return report?.progress != null && `Simulating… ${format(report.progress, "%")}`;
}

export function status({ exchange, screen }) {
  const words = news(exchange) || (screen?.partial && "The first rounds. Simulating the rest…");
  const share = exchange.report?.progress;
  const meter = share != null && h("progress", { value: share, "aria-label": "Progress" });
  return h(
    "div",
    {},
    h("div", { class: "working", "aria-hidden": "true" }),
    h(
      "div",
      { class: exchange.offline ? "news offline" : "news", role: "status" },
      words && [words, meter],
    ),
  );
}

export function notices(store) {
  function onclick() {
    store.notices = [];
    store.draw();
  }
  const lines = store.notices.map((notice) => h("p", {}, notice));
  const shown = lines.length > 0 && [h("div", {}, lines), h("button", { onclick }, "Dismiss")];
  return h("div", { class: "notices", role: "alert" }, shown);
}
