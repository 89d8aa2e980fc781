// The bar at the top, and which screen is below it. A screen's address is #/name/detail.

import { about } from "./core/about.js";
import { fill, h } from "./core/dom.js";
import { complain } from "./core/notices.js";
import { remember, remembered } from "./core/settings.js";
import { language, tr } from "./core/speech.js";
import { contentName } from "./core/writing.js";

/** @type {Record<string, {title?: string, under?: string, load: () => Promise<{mount: Mount}>}>} */
const SCREENS = {
  setup: { title: tr("screen::Set up"), load: () => import("./setup/screen.js") },
  battles: { title: tr("screen::Battles"), load: () => import("./battle/shelf.js") },
  battle: { under: "battles", load: () => import("./battle/screen.js") },
  analyse: { title: tr("screen::Analyse"), load: () => import("./analyse/screen.js") },
  duel: { title: tr("screen::Quick duel"), load: () => import("./duel/screen.js") },
  compare: { title: tr("screen::Compare with my game"), load: () => import("./compare/screen.js") },
};
const root = document.documentElement;
let leaving = new AbortController();

function isDark() {
  return root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

/** @param {string} current */
function drawBar(current) {
  const links = Object.entries(SCREENS).map(
    ([name, { title }]) => title && h("a", { href: `#/${name}`, "aria-current": name === current && "page" }, title),
  );
  const switchLanguage = () => {
    remember("language", language === "zh" ? "en" : "zh");
    location.reload();
  };
  const switchTheme = () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    remember("theme", root.dataset.theme);
    drawBar(current);
  };
  const content = about.has_game ? contentName(about.content) : tr("Starter pack");
  fill(
    /** @type {HTMLElement} */ (document.getElementById("bar")),
    h("a", { class: "brand", href: "#/setup" }, h("img", { src: "icon.svg", alt: "" }), "oldensim"),
    h("nav", {}, links),
    h("span", { class: "content muted", title: about.content }, content),
    h("button", { id: "language", class: "quiet", onclick: switchLanguage }, language === "zh" ? "English" : "中文"),
    h("button", { id: "theme", class: "quiet", onclick: switchTheme }, isDark() ? tr("Light") : tr("Dark")),
  );
}

async function route() {
  const [, asked = "", ...rest] = location.hash.split("/");
  const name = Object.hasOwn(SCREENS, asked) ? asked : "setup";
  const screen = SCREENS[name];
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  drawBar(screen.under ?? name);
  const { mount } = await screen.load();
  if (signal.aborted) return;
  const element = h("div", { class: `screen ${name}` });
  document.getElementById("screen")?.replaceChildren(element);
  await mount(element, rest.join("/"), signal);
}

root.lang = language === "zh" ? "zh-Hans" : "en";
root.dataset.theme = remembered("theme", "");
addEventListener("unhandledrejection", complain);
addEventListener("hashchange", route);
route();
