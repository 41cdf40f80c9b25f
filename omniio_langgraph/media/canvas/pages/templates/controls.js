// Carries out what a page declares in its data-x- attributes. A formula arrives as a tree, and is never run as code.
"use strict";

(() => {
  const LONGEST = 600, LANGUAGE = document.body.lang || "en"; // as declared: a guess could misplace a price's point
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const typed = (value) => (typeof value === "string" && /^-?(\d+\.?\d*|\.\d+)$/.test(value) ? Number(value) : value);
  const controls = all(":is(input, select, textarea, button)[name]");

  function textOf(value, decimals) {
    if (typeof value === "string") return value;
    const digits = { minimumFractionDigits: decimals ?? 0, maximumFractionDigits: decimals ?? 2 };
    return Number.isFinite(value) ? (value + 0).toLocaleString(LANGUAGE, digits) : "–";
  }

  const OPERATIONS = {
    "?": (a, b, c) => (a ? b : c), "&&": (a, b) => a && b, "||": (a, b) => a || b, "!": (a) => +!a,
    "==": (a, b) => +(typed(a) === typed(b)), "!=": (a, b) => +(typed(a) !== typed(b)),
    "+": (...both) => (both.some((one) => one && typeof one === "string")
      ? both.map((one) => textOf(one)).join("").slice(0, LONGEST) : +both[0] + +both[1]),
    "-": (a, b) => a - b, "*": (a, b) => a * b, "/": (a, b) => a / b, "%": (a, b) => a % b, "**": Math.pow,
    "<": (a, b) => +(+a < +b), "<=": (a, b) => +(+a <= +b), ">": (a, b) => +(+a > +b), ">=": (a, b) => +(+a >= +b),
    round: (value, places = 0) => Math.round(value * 10 ** places) / 10 ** places,
  };

  function valueOf([kind, ...rest], values) {
    if (kind === "is") return rest[0];
    if (kind === "name") return values.get(rest[0]) ?? 0;
    return (OPERATIONS[kind] ?? Math[kind])(...rest.map((tree) => valueOf(tree, values)));
  }

  const isOn = (one) => (one.matches("button") ? one.ariaPressed === "true" : one.checked || !one.matches("[type=radio], [type=checkbox]"));

  function readValues() {
    const values = new Map(all("output[name]").map((one) => [one.name, typed(one.textContent.trim())]));
    for (const control of controls) {
      const before = values.get(control.name);
      if (control.type === "checkbox") {
        const own = control.checked ? typed(control.getAttribute("value") || "1") : 0;
        values.set(control.name, [before, own].some((one) => typeof one === "string") ? before || own : (before ?? 0) + own);
      } else values.set(control.name, isOn(control) ? typed(control.value) : before ?? "");
    }
    return values;
  }

  function assign(name, value) {
    for (const control of controls.filter((one) => one.name === name)) {
      const isChosen = typed(control.value) === typed(value);
      if (control.matches("button")) control.ariaPressed = isChosen;
      else if (control.type === "radio") control.checked = isChosen;
      else if (control.type === "checkbox") control.checked = Boolean(value);
      else if (control.type !== "number") control.value = value;
      else control.value = Math.min(Math.max(value, control.min || -Infinity), control.max || Infinity);
    }
  }

  const EFFECTS = {
    text(element, value, values) {
      const { xDecimals } = element.dataset, text = textOf(value, xDecimals ? Number(xDecimals) : undefined);
      if (element.textContent !== text) element.textContent = text;
      if (element.hasAttribute("name")) values.set(element.getAttribute("name"), value);
    },
    show: (element, value) => element.toggleAttribute("hidden", !value),
    value(element, value) {
      if (element.matches("progress, meter")) element.setAttribute("value", value);
      else element.style.setProperty("--value", Number(value) || 0);
    },
    colour: (element, value) => element.setAttribute("colour", value),
    scale(element, value) {
      element.setAttribute("scale", value);
      element.querySelector("img[data-x-still]")?.style.setProperty("scale", value); // all there is without WebGL
    },
  };
  const bindings = Object.entries(EFFECTS).flatMap(([name, effect]) =>
    all(`[data-x-${name}]`).map((element) => [element, effect, JSON.parse(element.getAttribute(`data-x-${name}`))]));

  // An item stays if it passes every filter that selects it. Choices of one name are alternatives.
  function filter() {
    const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim(), verdicts = new Map();
    for (const holder of all("[data-x-filter]")) {
      const own = holder.matches("input, select, button") ? [holder] : all("input, select, button", holder);
      const group = own.flatMap((one) => (one.name ? controls.filter(({ name }) => name === one.name) : one));
      const isSearch = (one) => one.matches("input") && ["search", "text"].includes(one.type);
      const words = group.filter(isSearch).flatMap((one) => plain(one.value).split(/\s+/)), choices = new Map();
      for (const one of group.filter((each) => !isSearch(each) && isOn(each) && !["", "all"].includes(plain(each.value)))) {
        choices.set(one.name, [...(choices.get(one.name) ?? []), plain(one.value)]);
      }
      for (const item of all(holder.dataset.xFilter)) {
        const tags = plain(item.dataset.tags ?? "").replace(/[\s,]+/g, " "), text = `${plain(item.textContent)} ${tags}`;
        const isTagged = [...choices.values()].every((some) => some.some((tag) => ` ${tags} `.includes(` ${tag} `)));
        verdicts.set(item, verdicts.get(item) !== false && isTagged && words.every((word) => text.includes(word)));
      }
    }
    verdicts.forEach((stays, item) => item.toggleAttribute("data-x-out", !stays));
  }

  function update() {
    const values = readValues();
    for (const [element, effect, tree] of bindings) effect(element, valueOf(tree, values), values);
    filter();
  }

  function chooseTab(chosen) {
    for (const tab of all("[role=tab]", chosen.closest("[role=tablist]") ?? chosen.parentElement)) {
      tab.ariaSelected = tab === chosen;
      document.getElementById(tab.getAttribute("aria-controls"))?.toggleAttribute("hidden", tab !== chosen);
    }
  }

  function sortBy(header) {
    const sign = header.ariaSort === "ascending" ? -1 : 1, collator = new Intl.Collator(LANGUAGE, { numeric: true });
    const point = textOf(0.5).includes(",") ? "," : ".";
    function keyOf(row) {
      const cell = row.cells[header.cellIndex], text = (cell?.dataset.sort ?? cell?.textContent ?? "").trim();
      if (cell?.dataset.sort || !/^[^\p{L}\d]*\d[\d.,\s]*\D*$/u.test(text)) return typed(text);
      const digits = text.match(/\d[\d.,\s]*/)[0].split(point).map((part) => part.replace(/\D/g, "")).join(".");
      return parseFloat(digits) * (/^\D*[-−(]/.test(text) ? -1 : 1);
    }
    const order = (a, b) => (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(a, b));
    for (const other of header.parentElement.cells) other.ariaSort = other !== header ? null : sign > 0 ? "ascending" : "descending";
    for (const body of header.closest("table").tBodies) {
      const rows = [...body.rows].filter((row) => row !== header.parentElement).map((row) => [keyOf(row), row]);
      body.append(...rows.sort(([a], [b]) => sign * order(a, b)).map(([, row]) => row));
    }
  }

  // The visitor's own mail program sends it, so the page needs no server.
  function mail(form) {
    const [address, query] = form.dataset.xMail.split("?"), subject = new URLSearchParams(query).get("subject") ?? document.title;
    const fields = all("[name]", form).filter((one) => isOn(one) && (one.value ?? "") !== "");
    const body = fields.map((one) => `${one.name}: ${one.value}`).join("\r\n");
    const href = `${address}?subject=${encodeURIComponent(subject)}&body=${encodeURIComponent(body)}`;
    const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
    link.click();
    link.remove();
  }

  function countDown() {
    for (const element of all("[data-x-countdown]")) {
      let left = Math.max(0, Math.floor((new Date(element.dataset.xCountdown) - Date.now()) / 1000));
      element.textContent = Object.entries({ day: 86400, hour: 3600, minute: 60, second: 1 }).map(([unit, seconds]) => {
        const count = Math.floor(left / seconds);
        left %= seconds;
        return count.toLocaleString(LANGUAGE, { style: "unit", unit, unitDisplay: "narrow" });
      }).join(" ");
    }
  }

  for (const button of all("button:is([name], [data-x-click], [data-x-print], [role=tab]):not([type])")) button.type = "button";
  for (const header of all("[data-x-sort]").flatMap((table) => [...table.rows[0].cells])) {
    header.tabIndex = 0;
    header.addEventListener("click", () => sortBy(header));
    header.addEventListener("keydown", ({ key }) => key === "Enter" && sortBy(header));
  }
  for (const list of new Set(all("[role=tab]").map((tab) => tab.closest("[role=tablist]") ?? tab.parentElement))) {
    const tabs = all("[role=tab]", list);
    chooseTab(tabs.find((tab) => tab.ariaSelected === "true") ?? tabs[0]);
    list.addEventListener("keydown", ({ key, target }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key], next = step && tabs.at((tabs.indexOf(target) + step) % tabs.length);
      if (next) [next.focus(), next.click()];
    });
  }
  document.addEventListener("click", ({ target }) => {
    const [button, tab, setter] = ["button[name]", "[role=tab]", "[data-x-click]"].map((selector) => target.closest(selector));
    if (button) assign(button.name, button.value);
    if (tab) chooseTab(tab);
    for (const [name, tree] of setter ? JSON.parse(setter.dataset.xClick) : []) assign(name, valueOf(tree, readValues()));
    if (button || setter) update();
    if (target.closest("[data-x-print]")) window.print();
  });
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target.dataset.xMail) mail(event.target);
  });
  document.addEventListener("input", update);
  document.addEventListener("reset", () => setTimeout(update));
  if (all("[data-x-countdown]").length) [countDown(), setInterval(countDown, 1000)];
  update();
})();
