"use strict";

const byId = (id) => document.getElementById(id);

// Strings become text nodes, so no note can add markup.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function eventButton(event, className = "link", label = event.name) {
  const flag = event.conflicts.length > 0 && make("b", { className: "flag", title: "Dates in conflict" }, "▲");
  const button = make("button", { type: "button", className }, make("span", {}, flag, event.origin === "gold" && "✓ ", label));
  button.dataset.event = event.id;
  return button;
}

// One stop for the Tab key. The arrow keys, Home and End move within it.
function moveByArrows(container, selector) {
  container.addEventListener("focusin", ({ target }) => {
    if (!target.matches(selector)) return;
    for (const other of container.querySelectorAll(`${selector}[tabindex="0"]`)) other.tabIndex = -1;
    target.tabIndex = 0;
  });
  container.addEventListener("keydown", (press) => {
    const items = [...container.querySelectorAll(selector)];
    const at = items.indexOf(press.target);
    const [back, on] = [at - 1, at + 1];
    const to = { ArrowLeft: back, ArrowUp: back, ArrowRight: on, ArrowDown: on, Home: 0, End: items.length - 1 };
    if (at < 0 || press.altKey || !items[to[press.key]]) return;
    press.preventDefault();
    items[to[press.key]].focus();
  });
}
